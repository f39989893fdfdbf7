#pragma once
// What a part or an obstacle is to the flight cells round it.
//
// Free space has one owner. A part that is open to the outside owns its core, the box round its geometry, and where
// two cores overlap the smaller one has the overlap. Tiles own the rest. Whoever does not own a core just keeps out of
// it, so triangles are needed only where the geometry of one part enters the core of another that ranks higher.

#include <memory>
#include <vector>

#include "format/sector.hpp"
#include "geometry/polygon.hpp"
#include "world/contents.hpp"

namespace navbake::world::flight {

/// An area volume, in world space.
struct Volume {
    /// The world's.
    std::uint32_t index;
    Box bounds;
    std::vector<Triangle> triangles;
};

struct Body {
    enum class Kind : std::uint8_t {
        /// A hull that blocks.
        obstacle,
        /// A part without collision geometry. Its core is all that it was baked for.
        bare,
        /// A part whose cells cover the free space in and round its core.
        open,
        /// Any other part. It owns nothing, and gives way to nothing but geometry.
        interior,
        /// A hull that sets an area type.
        area,
    };

    /// A frame of the part's layer, and the frame of the live layer that shares it.
    struct SharedFrame {
        const format::Frame *source, *live;
    };

    explicit Body(std::shared_ptr<const Part> placed);
    Body(const Hull& hull, const Agent& agent);

    Kind kind = Kind::obstacle;
    std::uint64_t serial = 0;
    /// Null for a hull.
    std::shared_ptr<const Part> part;
    std::vector<SharedFrame> frames;

    /// A box in the body's own space, outside which it changes no other's cells. It may be empty.
    Box core;
    Transform to_world, to_body;
    /// In world space, of the core and the cells.
    Box bounds;
    /// What those who keep out of it must avoid: the space inside all of these planes of world space.
    std::vector<Plane> keepout;
    /// By how many metres they may fall short of the keepout. An open part's cells reach this far beyond its core.
    double slack = 0;
    std::vector<Volume> volumes;

    [[nodiscard]] bool is_sector() const { return part && format::sector_of(*part->asset->blob); }
    /// Whether it is `other`, or was baked together with it as another sector of its level.
    [[nodiscard]] bool is_baked_with(const Body* other) const {
        return other == this || (other != nullptr && part && other->part && part->is_baked_with(*other->part));
    }

    /// The live layer's id for a region of the part's layer.
    [[nodiscard]] RegionId live_id(RegionId in_source) const;
};

/// Whether `a` has the first claim to space. It depends on what the two are and where, and not on when they came.
[[nodiscard]] bool outranks(const Body& a, const Body& b);

/// Tells which boxes of one lattice may touch a body's core.
class CoreTest {
public:
    /// `margin` widens the core, in metres.
    CoreTest(const Body& body, const Transform& to_layer, const Transform& to_lattice, double margin = 0)
        : core_(body.core.grown(margin)),
          to_body_(body.to_body * to_layer),
          in_lattice_(body.core.empty() ? Box{} : (to_lattice * body.to_world)(core_)) {}

    [[nodiscard]] bool touches(const Box& box) const {
        return in_lattice_.touches(box) && core_.touches(to_body_(box));
    }
    [[nodiscard]] bool holds(const Box& box) const { return core_.contains(to_body_(box)); }
    /// Of the core, in the lattice.
    [[nodiscard]] const Box& bounds() const { return in_lattice_; }

private:
    Box core_;
    Transform to_body_;
    Box in_lattice_;
};

/// All bodies of a layer, by their bounds.
using Bodies = BoxTreap<const Body*>;

/// Whether a ball swept from `a` to `b` touches none of the part's triangles, or stays out of the keepout of a body
/// that has none.
[[nodiscard]] bool is_clear(const Body& body, Vec3 a, Vec3 b, double radius);
/// The same for all bodies but `ignored` and those that were baked with it.
[[nodiscard]] bool is_clear(const Bodies& bodies, Vec3 a, Vec3 b, double radius, const Body* ignored = nullptr);

}  // namespace navbake::world::flight
