#pragma once

#include "runtime/blob.hpp"

namespace navbake::world {

using format::Blob, format::Layer;

/// Names a part or an obstacle. No id is given twice.
enum class Id : std::uint64_t { none };

/// A region that a game keeps from one snapshot to the next. A bare `RegionId` holds in its own snapshot only.
struct Reference {
    RegionId region = kNoRegion;
    std::uint32_t stamp = 0;
    /// The part that the region belongs to, or one of those that meet there. None in the open space between parts.
    Id part = Id::none;
};

enum class Validity : std::uint8_t {
    /// It is the same region, in the same place.
    valid,
    /// An edit has replaced the region or moved its part. Locate the point again.
    changed,
    part_gone,
};

/// The world after one update. It never changes, and keeps alive all that it reads. Copies are cheap.
class NAVBAKE_API Snapshot {
public:
    struct State {
        /// Rises with each update that changes something.
        std::uint64_t version = 0;
        std::pmr::vector<std::shared_ptr<const Layer>> layers;
        /// What each value of `Frame::part` stands for.
        std::shared_ptr<const std::pmr::vector<Id>> parts;
    };

    explicit Snapshot(std::shared_ptr<const State> state) : state_(std::move(state)) {}

    [[nodiscard]] std::uint64_t version() const { return state_->version; }

    /// For `Query::use`: all flight space, or the ground of the parts that stand upright.
    [[nodiscard]] const Layer& layer() const { return *state_->layers.front(); }

    /// Tilted ground parts keep their own up, and those that share one share a layer. This is the layer in which the
    /// two points, in the input's axes, stand on the nearest and most level floor.
    [[nodiscard]] const Layer& layer_for(Vec3 from, Vec3 to) const;
    [[nodiscard]] const Layer& layer_for(Vec3 point) const { return layer_for(point, point); }

    /// `layer` is one of this snapshot's. The reference to a region that it does not have is never valid.
    [[nodiscard]] Reference reference(const Layer& layer, RegionId region) const;
    [[nodiscard]] Validity check(const Reference& reference) const;

private:
    std::shared_ptr<const State> state_;
};

}  // namespace navbake::world
