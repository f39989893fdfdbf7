#pragma once

#include "world/obstacle.hpp"
#include "world/snapshot.hpp"

namespace navbake::world {

/// Why an edit was not made.
enum class Refusal : std::uint8_t {
    none,
    unknown_id,
    no_such_layer,
    other_agent,
    other_up_axis,
    bad_pose,
    bad_obstacle,
    needs_geometry,
    too_many_names,
    too_many_regions,
};

/// The cause and the mend, in words.
[[nodiscard]] NAVBAKE_API const char* describe(Refusal refusal);

struct Added {
    Id id = Id::none;
    Refusal refusal = Refusal::none;

    explicit operator bool() const { return refusal == Refusal::none; }
};

struct Settings {
    /// Holds the navigation that the world makes, and its snapshots. It must outlive them all.
    std::pmr::memory_resource* memory = std::pmr::get_default_resource();
    /// The most bridges over one seam between flight volumes that do not overlap.
    int stitch = 8;
    /// Keeps the tiny pockets that carving leaves.
    bool keep_islands = false;
};

/// Baked parts and obstacles that come and go while a game runs, for one agent.
///
/// An edit is checked and noted at once. `update` then does the work, which follows what changed and not the size of
/// the world, and publishes a snapshot. One thread at a time edits and updates; any thread may take snapshots. The
/// navigation depends on what is in the world, and not on how it came to be there.
class NAVBAKE_API World {
public:
    /// Takes the name, the kind, the agent and the up axis from `like`, which it does not keep.
    explicit World(const Layer& like, const Settings& settings = {});
    World(const World&) = delete;
    World& operator=(const World&) = delete;
    ~World();

    /// Places the blob's layer of the world's name. `pose` is rigid, and in the input's axes. `name` goes before the
    /// names of its volumes, as in `dock/door_01`. The blob is let go when no part and no snapshot needs it.
    [[nodiscard]] Added add(std::shared_ptr<const Blob> blob, const Transform& pose = {}, std::string_view name = {});
    [[nodiscard]] Added add(const Obstacle& obstacle, const Transform& pose = {});

    /// Gives a part or an obstacle another pose. Its doors stay as a filter has set them.
    Refusal move(Id id, const Transform& pose);
    Refusal remove(Id id);

    /// Does up to `steps` steps of the work; a step is about as long as baking one window. Returns true once every
    /// edit so far is in the latest snapshot. No snapshot shows an edit in part.
    bool update(std::size_t steps = SIZE_MAX);

    /// The latest. It never waits for an edit, and allocates nothing.
    [[nodiscard]] Snapshot snapshot() const;

    /// For `merge`: places one of `blob->parts` where the blob has it.
    [[nodiscard]] Added add_part_of(std::shared_ptr<const Blob> blob, std::uint32_t part);

private:
    class Editor;
    std::unique_ptr<Editor> editor_;
};

}  // namespace navbake::world
