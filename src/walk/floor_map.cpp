#include "walk/floor_map.hpp"

namespace navbake::walk {
namespace {

/// One plane stands for the faces of a cell that stay within this many metres of it.
constexpr double kTolerance = 0.015;

}  // namespace

// A floor's plane may be followed beyond its edges, but a bevel's runs away too fast.
FloorMap::Slope::Slope(const Face& face, Point cell)
    : base(face.plane_at(cell.x * kCellDots, cell.z * kCellDots)),
      rise_x(float(face.rise_x)),
      rise_z(float(face.rise_z)),
      lowest(face.kind == Face::Kind::floor ? -1e30F : float(face.heights.lo)),
      highest(face.kind == Face::Kind::floor ? 1e30F : float(face.heights.hi)) {}

FloorMap::FloorMap(const Field& field, const Face& plain)
    : origin_(field.origin + Point{field.border, field.border} * kCellDots),
      size_{kTileCells, kTileCells},
      cells_{1},
      entries_{{}, {kAllDots, 0, 0}},
      slopes_{Slope(plain, {field.border, field.border})} {}

void FloorMap::Builder::begin(Point lo, Point hi) {
    lo_ = lo;
    map_.origin_ = field_.origin + lo * kCellDots;
    map_.size_ = hi - lo + Point{1, 1};
    map_.strides_ = {1, map_.size_.x};
    map_.cells_.assign(std::size_t(map_.size_.x) * map_.size_.z, 0);
    map_.entries_.assign(1, {});
    map_.slopes_.clear();
}

FloorMap FloorMap::Builder::finish() {
    for (const std::uint32_t face : faces_) known_[face] = {};
    faces_.clear();
    // A copy takes no more room than it needs.
    return map_;
}

std::uint32_t FloorMap::Builder::slope_of(std::uint32_t index) {
    std::uint32_t& slope = known_[index].slope;
    if (slope != kNone) return slope;
    map_.slopes_.emplace_back(field_.faces[index], lo_);
    faces_.push_back(index);
    return slope = std::uint32_t(map_.slopes_.size() - 1);
}

void FloorMap::Builder::add_entries(const Span& span, Mask dots, std::uint32_t& head) {
    const std::span<const Fragment> fragments = field_.fragments_of(span);
    for (auto fragment = fragments.begin(); dots != 0 && fragment != fragments.end(); ++fragment) {
        Mask taken = fragment->dots & dots;
        if (taken == 0) continue;
        const Face& face = field_.faces[fragment->face];
        for (auto other = fragment + 1; other != fragments.end(); ++other) {
            if (most_apart(face, field_.faces[other->face], span.cell) <= kTolerance) taken |= other->dots & dots;
        }
        dots &= ~taken;

        std::uint32_t& whole_cell = known_[fragment->face].whole_cell;
        if (taken == kAllDots && whole_cell != 0) {
            head = whole_cell;
            return;
        }
        map_.entries_.push_back({taken, slope_of(fragment->face), head});
        head = std::uint32_t(map_.entries_.size() - 1);
        if (taken == kAllDots) whole_cell = head;
    }
}

}  // namespace navbake::walk
