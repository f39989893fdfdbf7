#pragma once

#include <unordered_map>

#include "world/builder.hpp"
#include "world/ground/cutting.hpp"
#include "world/ground/windows.hpp"

namespace navbake::world::ground {

/// Keeps the polygons of a live layer, and the portals between them. Its sources are the frames of parts and of
/// windows. A polygon of a source that a window or an obstacle reaches is hidden, and its remnants stand for it.
class Surface {
public:
    Surface(Deck& deck, LiveMesh& mesh, Context& context) : deck_(deck), mesh_(mesh), context_(context) {}

    void update(const Changes& changes, Steps& steps);

    /// What the last update did, until the next: the polygons that came into being with an open edge near other
    /// frames, rising, and the bounds of the windows that came and went.
    [[nodiscard]] std::span<const RegionId> new_polygons() const { return new_polygons_; }
    [[nodiscard]] std::span<const Box> changed_windows() const { return changed_windows_; }

    /// Calls `visit(whole, outline)` for the surface near the box as it would be without obstacles.
    void for_each_bare(const Box& box, const std::function<void(const Region&, const Polygon&)>& visit) const;

private:
    struct Source {
        /// Null for a window.
        PartPointer part;
        /// For a part: the id in its blob of the frame's first polygon.
        RegionId first_stored = 0;
        /// For a window.
        std::vector<bool> is_dropped;

        [[nodiscard]] bool has(std::uint32_t index) const {
            return part ? ground_of(*part).exists(first_stored + index) : !is_dropped[index];
        }
    };
    struct PlacedWindow {
        Window window;
        std::uint64_t serial = 0;
        std::vector<BakedFrame> baked;
        std::vector<const Frame*> frames;
    };
    /// The frame of each share of a cut polygon, by its signature. Null where nothing is left.
    using Shares = std::unordered_map<std::uint64_t, const Frame*>;

    void add_part(const PartPointer& part);
    void remove_source(const Frame& frame);
    void note_part(const Part& part, std::set<Tile>& tiles) const;

    void update_windows(const std::set<Tile>& tiles, Steps& steps);
    void keep_windows(Tile tile, std::vector<Window> wanted, std::vector<PlacedWindow*>& added);
    void place(PlacedWindow& placed);

    template <class Visit>
    void for_each_source(const Box& box, Visit&& visit) const;
    [[nodiscard]] std::vector<Cutter> windows_over(const Source& source, const Box& bounds) const;
    void cut_again(RegionId id);
    const Frame* add_remnants(const Region& whole, std::span<const Remnant> remnants);

    Deck& deck_;
    LiveMesh& mesh_;
    Context& context_;

    /// By the id of the frame's first polygon.
    std::unordered_map<RegionId, Source> sources_;
    std::unordered_map<const Part*, std::vector<const Frame*>> part_frames_;
    std::map<Tile, std::vector<std::unique_ptr<PlacedWindow>>> windows_;
    BoxTreap<const PlacedWindow*> window_tree_;
    std::uint64_t window_serial_ = 0;
    std::map<RegionId, Shares> cut_polygons_;

    std::vector<RegionId> new_polygons_;
    std::vector<Box> changed_windows_;
};

}  // namespace navbake::world::ground
