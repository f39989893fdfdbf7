#pragma once

#include "world/contents.hpp"
#include "world/live_mesh.hpp"
#include "world/names.hpp"
#include "world/steps.hpp"
#include "world/world.hpp"

namespace navbake::world {

/// What one update has to do. A part or an obstacle that has moved is among both the removed and the added.
struct Changes {
    std::vector<std::shared_ptr<const Part>> removed_parts, added_parts;
    std::vector<std::shared_ptr<const Hull>> removed_hulls, added_hulls;
};

/// What the builders of one world share.
struct Context {
    Settings settings;
    /// With the changes of the running update made. It stays as it is until that ends.
    Contents contents;
    Names names;
    /// The last that a frame was given.
    std::uint32_t stamp = 0;
};

/// Keeps one live layer up to date. There is a kind of builder for each kind of layer.
class Builder {
public:
    virtual ~Builder() = default;

    /// Adds the steps that make the changes. `changes` lasts until they have run.
    virtual void update(const Changes& changes, Steps& steps) = 0;

    /// The layer as it is now. No later update alters it.
    [[nodiscard]] virtual std::shared_ptr<const Layer> publish() = 0;
};

// `empty` has the world's name, kind, agent and up axis, and `upright` for tilted ground. `context` outlives the
// result.
[[nodiscard]] std::unique_ptr<Builder> make_ground_builder(const Layer& empty, Context& context);
[[nodiscard]] std::unique_ptr<Builder> make_flight_builder(const Layer& empty, Context& context);
[[nodiscard]] std::unique_ptr<Builder> make_graph_builder(const Layer& empty, Context& context);

}  // namespace navbake::world
