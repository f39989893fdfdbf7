#pragma once

#include <map>
#include <tuple>
#include <vector>

#include "world/builder.hpp"
#include "world/flight/bridges.hpp"

namespace navbake::world::flight {

/// Keeps the joins that are no portals: the links in the parts' blobs, and the bridges from their openings. Each is
/// taken out before anything within its reach changes, and is placed again when all cells are there.
class Links {
public:
    Links(LiveMesh& mesh, const Bodies& bodies, Context& context);

    /// The body must have its frames, and last until it is removed.
    void add(const Body& body);
    void remove(const Body& body);

    /// Takes out the joins that a change within `box` may alter. Their cells must still exist.
    void release(const Box& box);
    /// Adds the steps that place all that is new or released.
    void place(Steps& steps);

private:
    /// A link of a blob, or an opening.
    struct Source {
        const Body* body;
        std::uint64_t number;
        /// In world space, and without regions.
        std::optional<Join> link;
        /// Those that the link has in its blob.
        Marks marks;
        std::optional<Opening> opening;
        /// Both are empty while it waits.
        Box reach;
        std::vector<Join> joins;
    };
    using JoinKey = std::tuple<RegionId, RegionId, Vec3, Vec3, JoinKind, std::uint16_t>;

    void take_out(Source& source);
    void find_joins(Source& source) const;
    void put_in(Source& source);
    [[nodiscard]] Marks marks_of(const Join& join) const;

    LiveMesh& mesh_;
    const Bodies& bodies_;
    Context& context_;
    /// By the serial of their body.
    std::pmr::map<std::uint64_t, std::vector<Source>> sources_;
    std::uint64_t count_ = 0;
    Openings openings_;
    /// By their reach.
    BoxTreap<Source*> placed_;
    std::vector<Source*> waiting_;
    /// How many sources want each join.
    std::pmr::map<JoinKey, int> uses_;
};

}  // namespace navbake::world::flight
