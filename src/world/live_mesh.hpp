#pragma once

#include <map>
#include <utility>

#include "world/contents.hpp"

namespace navbake::world {

using format::Frame, format::Region;

struct Context;

/// Edits one live layer. Pages that a published layer has are copied before they change.
class LiveMesh {
public:
    LiveMesh(const Layer& empty, Context& context);
    LiveMesh(const LiveMesh&) = delete;
    LiveMesh& operator=(const LiveMesh&) = delete;

    /// The present state, without names and zone tables. A builder sets its `bounds` and `open_outside`.
    Layer layer;

    /// Takes the piece, `to_layer`, `part` and what else the frame points to, which `records` keeps alive. It works out
    /// the rest. All its regions exist, in zone 0. The result lasts until it is removed.
    const Frame& add_frame(Frame frame, std::shared_ptr<const void> records);
    /// Shares a frame of `source`, which is the part's layer or that one's surface, with its zones, area types and
    /// occluders. What does not exist in the blob is hidden. Seams and joins are left to the caller.
    const Frame& add_frame(const Part& part, const Layer& source, const Frame& frame, const Transform& from_source);
    void remove_frame(const Frame& frame);

    /// Removes all seams and joins from and to the region too.
    void hide(RegionId id);
    void show(RegionId id);
    void set_zone(RegionId id, ZoneId zone);

    /// Both ways.
    void add_seam(RegionId a, RegionId b);
    void remove_seam(RegionId a, RegionId b);
    /// One way. The caller adds the reverse of a portal.
    void add_join(const Join& join, ZoneId zone = 0);
    /// Removes the joins from a region that pass `is_unwanted`.
    void remove_joins(RegionId from, const std::function<bool(const Join&)>& is_unwanted);

    /// The regions that have lost a join other than a portal to a hidden region since the last call. Some may repeat,
    /// or be gone.
    [[nodiscard]] std::vector<RegionId> take_orphans() { return std::exchange(orphans_, {}); }

    /// The same object as before, if neither the mesh nor the names have changed. `surface` is for a graph.
    [[nodiscard]] std::shared_ptr<const Layer> publish(std::shared_ptr<const Layer> surface = {});

private:
    using Page = format::Page;

    template <class T, class... Arguments>
    [[nodiscard]] std::shared_ptr<T> make(Arguments&&... arguments) const;

    [[nodiscard]] std::uint32_t take_pages(std::uint32_t count);
    void give_back_pages(std::uint32_t first, std::uint32_t count);
    [[nodiscard]] std::shared_ptr<const Page>& slot(std::uint32_t page);
    [[nodiscard]] Page& edit(RegionId id);
    void unlink(RegionId id);

    Context& context_;
    std::pmr::memory_resource* memory_;
    format::Pages pages_;

    /// Runs of page numbers that no frame has, by their first.
    std::map<std::uint32_t, std::uint32_t> vacant_;
    /// Whether each page and leaf was made since the last layer was published, and the numbers of those pages.
    std::vector<bool> is_own_page_, is_own_leaf_;
    std::vector<std::uint32_t> own_pages_;

    std::vector<RegionId> orphans_;
    std::shared_ptr<const Layer> published_;
    std::shared_ptr<const Names::Tables> published_names_;
};

}  // namespace navbake::world
