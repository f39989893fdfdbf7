#pragma once

#include "walk/field.hpp"

namespace navbake::walk {

/// Which dots belong to a patch, and how high each is. It takes four bytes for most cells, and outlives the field.
class FloorMap {
public:
    class Builder;

    struct Sample {
        double y;
        bool is_level;
    };

    FloorMap() = default;
    /// The whole of the field's tile, on the plane of one face.
    FloorMap(const Field& field, const Face& plain);

    /// The floor of `dot`, extended to the place `at`. Nothing if the dot is not the patch's.
    [[nodiscard]] std::optional<Sample> sample(Point dot, Vec3 at) const {
        const Slope* slope = slope_at(dot - origin_);
        if (slope == nullptr) return {};
        const double y = slope->base + slope->rise_x * (at.x - origin_.x) + slope->rise_z * (at.z - origin_.z);
        return Sample{std::clamp<double>(y, slope->lowest, slope->highest), slope->is_level()};
    }

    /// Calls `take(Sample)` for the lowest corners of up to `count` dots, `stride` apart in x. Stops at one that is not
    /// the patch's, and returns how many were.
    template <class Take>
    int sample_row(Point first, int stride, int count, Take&& take) const {
        Point dot = first - origin_;
        for (int done = 0; done < count; ++done, dot.x += stride) {
            const Slope* slope = slope_at(dot);
            if (slope == nullptr) return done;
            const double y = slope->base + slope->rise_x * float(dot.x) + slope->rise_z * float(dot.z);
            take(Sample{std::min<double>(std::max<double>(y, slope->lowest), slope->highest), slope->is_level()});
        }
        return count;
    }

    /// The height at the centre of one of the patch's dots.
    [[nodiscard]] double height(Point dot) const { return sample(dot, to_vec(dot) + Vec3{0.5, 0, 0.5})->y; }

private:
    struct Slope {
        /// `cell` is the map's origin in the face's field.
        Slope(const Face& face, Point cell);

        double base;
        float rise_x, rise_z, lowest, highest;

        [[nodiscard]] bool is_level() const { return std::abs(rise_x) + std::abs(rise_z) == 0; }
    };
    struct Entry {
        Mask dots;
        std::uint32_t slope, next;
    };

    /// `dot` counts from the origin.
    [[nodiscard]] const Slope* slope_at(Point dot) const {
        const Point cell = cell_of(dot);
        if (std::uint32_t(cell.x) >= std::uint32_t(size_.x) || std::uint32_t(cell.z) >= std::uint32_t(size_.z))
            return nullptr;
        const Entry* entry = &entries_[cells_[cell.z * strides_.z + cell.x * strides_.x]];
        for (; !has(entry->dots, bit_of(dot)); entry = &entries_[entry->next]) {
            if (entry->next == 0) return nullptr;
        }
        return &slopes_[entry->slope];
    }

    Point origin_, size_;
    /// How far apart neighbours are in `cells_`. All the cells of a plain are the same one.
    Point strides_;
    /// The head of each cell's list of entries, which ends at the empty entry 0. Whole cells on one slope share theirs.
    std::vector<std::uint32_t> cells_;
    std::vector<Entry> entries_;
    std::vector<Slope> slopes_;
};

/// Makes the maps of one field, one after another.
class FloorMap::Builder {
public:
    explicit Builder(const Field& field) : field_(field), known_(field.faces.size()) {}

    /// Starts a map of the cells from `lo` to `hi`.
    void begin(Point lo, Point hi);
    void add(const Span& span, Mask dots) {
        std::uint32_t& head = map_.cells_[(span.cell.z - lo_.z) * map_.size_.x + span.cell.x - lo_.x];
        const Fragment& first = field_.fragments[span.first_fragment];
        if (const Known& known = known_[first.face]; (dots & first.dots) == kAllDots && known.whole_cell != 0) {
            head = known.whole_cell;
        } else {
            add_entries(span, dots, head);
        }
    }
    [[nodiscard]] FloorMap finish();

private:
    /// What the map has for a face already.
    struct Known {
        std::uint32_t slope = kNone, whole_cell = 0;
    };

    void add_entries(const Span& span, Mask dots, std::uint32_t& head);
    std::uint32_t slope_of(std::uint32_t face);

    const Field& field_;
    FloorMap map_;
    Point lo_;
    std::vector<Known> known_;
    /// The faces that are known.
    std::vector<std::uint32_t> faces_;
};

}  // namespace navbake::walk
