#pragma once

#include "walk/field.hpp"

namespace navbake::walk {

/// Which dots belong to a patch, and how high each is. It takes two bytes for most cells, and outlives the field.
class FloorMap {
public:
    /// Some dots of a cell of the field, and the face that they lie on.
    struct Source {
        Point cell;
        Mask dots;
        std::uint32_t face;
    };

    struct Sample {
        double y;
        bool is_level;
    };

    FloorMap() = default;
    /// Sources of one cell must follow one another.
    FloorMap(const Field& field, std::span<const Source> sources);

    /// The floor of `dot`, extended to the place `at`. Nothing if the dot is not the patch's.
    [[nodiscard]] std::optional<Sample> sample(Point dot, Vec3 at) const {
        const Point cell = cell_of(dot - origin_);
        if (std::uint32_t(cell.x) >= std::uint32_t(size_.x) || std::uint32_t(cell.z) >= std::uint32_t(size_.z))
            return {};
        const Entry* entry = &entries_[cells_[cell.z * size_.x + cell.x]];
        for (; !has(entry->dots, bit_of(dot)); ++entry) {
            if (entry->is_last) return {};
        }
        const Slope& slope = slopes_[entry->slope];
        const double y = slope.base + slope.rise_x * (at.x - origin_.x) + slope.rise_z * (at.z - origin_.z);
        return Sample{std::clamp<double>(y, slope.lowest, slope.highest), slope.rise_x == 0 && slope.rise_z == 0};
    }

    /// The height at the centre of one of the patch's dots.
    [[nodiscard]] double height(Point dot) const { return sample(dot, to_vec(dot) + Vec3{0.5, 0, 0.5})->y; }

private:
    struct Slope {
        double base;
        float rise_x, rise_z, lowest, highest;
    };
    struct Entry {
        Mask dots;
        std::uint32_t slope;
        bool is_last;
    };

    Point origin_, size_;
    /// The first of each cell's entries. Whole cells on one slope share theirs.
    std::vector<std::uint16_t> cells_;
    std::vector<Entry> entries_;
    std::vector<Slope> slopes_;
};

}  // namespace navbake::walk
