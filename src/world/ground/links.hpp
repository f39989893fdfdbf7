#pragma once

#include "world/ground/find_links.hpp"
#include "world/ground/place_links.hpp"

namespace navbake::world::ground {

/// Keeps the jumps and authored links of a live layer. A part keeps its baked jumps, except in the tiles where another
/// part is within a jump of it. There they are generated afresh. Authored links land afresh from their markers.
class Links {
public:
    Links(const Deck& deck, const Surface& surface, LiveMesh& mesh, Context& context)
        : deck_(deck), surface_(surface), mesh_(mesh), context_(context) {}

    /// The steps run after those of the surface.
    void update(const Changes& changes, Steps& steps);

private:
    /// Links that come and go together.
    struct Group {
        std::vector<Link> links;
        BoxTree<double> tree;
        Box bounds;
        std::uint64_t serial = 0;
    };
    struct Authored {
        Link markers;
        Box range;
        std::uint64_t serial = 0;
        Group landed;
    };
    struct OfPart {
        Group baked;
        std::deque<Authored> authored;
    };

    void add_part(const Part& part);
    void remove_part(const Part& part);
    void update_jumps(const Changes& changes, Steps& steps);
    void update_authored(const Changes& changes, Steps& steps);

    /// Gives a group other links, and notes the polygons that the old and the new ones start on.
    void replace(Group& group, std::vector<Link> links);
    template <class Visit>
    void for_each_link(const Box& box, Visit&& visit) const;
    void note_start(const Link& link);
    void note_starts(const Box& box);

    [[nodiscard]] bool is_generated_afresh(const Join& jump) const;
    void relink(RegionId id);

    const Deck& deck_;
    const Surface& surface_;
    LiveMesh& mesh_;
    Context& context_;

    std::unordered_map<const Part*, OfPart> parts_;
    std::map<Tile, Group> generated_;
    BoxTreap<const Group*> groups_;
    BoxTreap<Authored*> authored_;
    std::uint64_t serial_ = 0;
    /// The limits of all parts so far.
    Jumps longest_;

    /// The polygons whose links the running update places again.
    std::vector<RegionId> stale_;
};

}  // namespace navbake::world::ground
