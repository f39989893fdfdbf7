#pragma once

#include "walk/heightfield/heightfield.hpp"

namespace navbake::walk {

/// The floor at one place.
struct FloorHeight {
    double y;
    bool is_level;
};

/// Which samples belong to a region, and how high each is. It takes four bytes for most blocks, and outlives the field.
class FloorMap {
public:
    class Builder;

    FloorMap() = default;
    /// The whole of the field's tile, on the plane of one face.
    FloorMap(const Heightfield& field, const TileFace& planar);

    /// The floor of `sample`, extended to `place`. Nothing if the sample is not the region's.
    [[nodiscard]] std::optional<FloorHeight> at(Point sample, Vec3 place) const {
        const FloorPlane* plane = plane_at(sample - origin_);
        if (plane == nullptr) return {};
        const double y = plane->base + plane->rise_x * (place.x - origin_.x) + plane->rise_z * (place.z - origin_.z);
        return FloorHeight{std::clamp<double>(y, plane->lowest, plane->highest), plane->is_level()};
    }

    /// Calls `take(FloorHeight)` for the lowest corners of up to `count` samples, `stride` apart in x. Stops at one
    /// that is not the region's, and returns how many were.
    template <class Take>
    int read_row(Point first, int stride, int count, Take&& take) const {
        Point sample = first - origin_;
        for (int done = 0; done < count; ++done, sample.x += stride) {
            const FloorPlane* plane = plane_at(sample);
            if (plane == nullptr) return done;
            const double y = plane->base + plane->rise_x * float(sample.x) + plane->rise_z * float(sample.z);
            take(FloorHeight{std::min<double>(std::max<double>(y, plane->lowest), plane->highest), plane->is_level()});
        }
        return count;
    }

    /// The height at the centre of one of the region's samples.
    [[nodiscard]] double height(Point sample) const { return at(sample, sample_centre(sample))->y; }

    void serialize(auto& archive) { archive(origin_, size_, strides_, blocks_, entries_, planes_); }

private:
    struct FloorPlane {
        /// `block` is the map's origin in the face's field.
        [[nodiscard]] static FloorPlane of(const TileFace& face, Point block);

        double base;
        float rise_x, rise_z, lowest, highest;

        [[nodiscard]] bool is_level() const { return std::abs(rise_x) + std::abs(rise_z) == 0; }
    };
    struct Entry {
        Mask samples;
        std::uint32_t plane, next;
    };

    /// `sample` counts from the origin.
    [[nodiscard]] const FloorPlane* plane_at(Point sample) const {
        const Point block = block_of(sample);
        if (std::uint32_t(block.x) >= std::uint32_t(size_.x) || std::uint32_t(block.z) >= std::uint32_t(size_.z))
            return nullptr;
        const Entry* entry = &entries_[blocks_[block.z * strides_.z + block.x * strides_.x]];
        for (; !has(entry->samples, bit_of(sample)); entry = &entries_[entry->next]) {
            if (entry->next == 0) return nullptr;
        }
        return &planes_[entry->plane];
    }

    Point origin_, size_;
    /// How far apart neighbours are in `blocks_`. All the blocks of a planar tile are the same one.
    Point strides_;
    /// The head of each block's list of entries, which ends at the empty entry 0. Whole blocks on a plane share one.
    std::vector<std::uint32_t> blocks_;
    std::vector<Entry> entries_;
    std::vector<FloorPlane> planes_;
};

/// Makes the maps of one field, one after another.
class FloorMap::Builder {
public:
    Builder(const Heightfield& field, const GridSettings& grid)
        : field_(field), scale_(grid.scale), known_(field.faces.size()) {}

    /// Starts a map of the blocks from `lo` to `hi`.
    void begin(Point lo, Point hi);
    void add(const Span& span, Mask samples) {
        std::uint32_t& head = map_.blocks_[(span.block.z - lo_.z) * map_.size_.x + span.block.x - lo_.x];
        const SpanFragment& first = field_.fragments[span.first_fragment];
        if (const Known& known = known_[first.face];
            (samples & first.samples) == kAllSamples && known.whole_block != 0) {
            head = known.whole_block;
        } else {
            add_entries(span, samples, head);
        }
    }
    [[nodiscard]] FloorMap finish();

private:
    /// What the map has for a face already.
    struct Known {
        std::uint32_t plane = kNone, whole_block = 0;
    };

    void add_entries(const Span& span, Mask samples, std::uint32_t& head);
    std::uint32_t plane_of(std::uint32_t face);

    const Heightfield& field_;
    double scale_;
    FloorMap map_;
    Point lo_;
    std::vector<Known> known_;
    /// The faces that are known.
    std::vector<std::uint32_t> faces_;
};

}  // namespace navbake::walk
