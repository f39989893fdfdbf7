#include "walk/floor_map.hpp"

namespace navbake::walk {
namespace {

/// Keeps the entries of a tile within 16 bits.
constexpr std::size_t kMostEntriesInCell = 15;

/// Whether one plane can stand for both throughout a cell.
bool agree(const Face& a, const Face& b, Point cell) {
    constexpr double kTolerance = 0.015;
    const Point middle = cell * kCellDots + Point{4, 4};
    const double apart = std::abs(a.plane_at(middle.x, middle.z) - b.plane_at(middle.x, middle.z));
    return apart + 4 * (std::abs(a.rise_x - b.rise_x) + std::abs(a.rise_z - b.rise_z)) <= kTolerance;
}

}  // namespace

FloorMap::FloorMap(const Field& field, std::span<const Source> sources) : entries_{{0, 0, true}} {
    Point lo = sources[0].cell, hi = lo;
    for (const Source& source : sources) {
        lo = {std::min(lo.x, source.cell.x), std::min(lo.z, source.cell.z)};
        hi = {std::max(hi.x, source.cell.x), std::max(hi.z, source.cell.z)};
    }
    origin_ = field.origin + lo * kCellDots, size_ = hi - lo + Point{1, 1};
    cells_.resize(std::size_t(size_.x) * size_.z);

    std::vector<std::uint32_t> slope_of_face(field.faces.size(), kNone);
    std::vector<std::uint16_t> whole_cell_entry;
    const auto slope_of = [&](std::uint32_t index) {
        if (slope_of_face[index] == kNone) {
            const Face& face = field.faces[index];
            // A floor's plane may be followed beyond its edges, but a bevel's runs away too fast.
            const Heights range = face.kind == Face::Kind::floor ? Heights{-1e30, 1e30} : face.heights;
            slope_of_face[index] = std::uint32_t(slopes_.size());
            slopes_.push_back({face.plane_at(lo.x * kCellDots, lo.z * kCellDots), float(face.rise_x),
                               float(face.rise_z), float(range.lo), float(range.hi)});
            whole_cell_entry.push_back(0);
        }
        return slope_of_face[index];
    };

    std::vector<Source> distinct;
    for (std::size_t next = 0; next < sources.size();) {
        const Point cell = sources[next].cell;
        std::uint16_t& first = cells_[(cell.z - lo.z) * size_.x + cell.x - lo.x];
        if (sources[next].dots == kAllDots && (first = whole_cell_entry[slope_of(sources[next].face)]) != 0) {
            ++next;
            continue;
        }
        distinct.clear();
        for (; next < sources.size() && sources[next].cell == cell; ++next) {
            const auto same = std::find_if(distinct.begin(), distinct.end(), [&](const Source& other) {
                return agree(field.faces[other.face], field.faces[sources[next].face], cell);
            });
            if (same != distinct.end()) {
                same->dots |= sources[next].dots;
            } else if (distinct.size() < kMostEntriesInCell) {
                distinct.push_back(sources[next]);
            } else {
                distinct.back().dots |= sources[next].dots;
            }
        }

        first = std::uint16_t(entries_.size());
        if (distinct[0].dots == kAllDots) {
            const std::uint32_t slope = slope_of(distinct[0].face);
            if (whole_cell_entry[slope] != 0) {
                first = whole_cell_entry[slope];
                continue;
            }
            whole_cell_entry[slope] = first;
        }
        for (const Source& source : distinct) entries_.push_back({source.dots, slope_of(source.face), false});
        entries_.back().is_last = true;
    }
    entries_.shrink_to_fit(), slopes_.shrink_to_fit();
}

}  // namespace navbake::walk
