#include "agents/crowd/spaces.hpp"

namespace navbake::agents {
namespace {

const Layer& with_walls(const Layer& layer) { return layer.surface ? *layer.surface : layer; }

/// Radii are rounded up, so that similar agents share a layer. In flight, walls move by whole cells in any case.
double size_class(const Layer& layer, double radius) {
    const double step = layer.kind == LayerKind::walk ? layer.agent.cell / 4 : layer.agent.cell;
    const double steps = std::ceil((radius - layer.agent.radius) / step - tolerance::kLooseRatio);
    return layer.agent.radius + std::max(steps, 0.0) * step;
}

}  // namespace

Space::Space(const Layer& base_layer, double radius, std::pmr::memory_resource* memory)
    : base(base_layer),
      layer(radius > base.agent.radius && !base.bounds.empty() ? wide.emplace(base, radius).layer() : base),
      arrivals(layer, memory) {}

Spaces::Spaces(std::optional<world::Snapshot> snapshot, const Layer& layer, std::uint32_t generation,
               std::pmr::memory_resource* memory)
    : snapshot_(std::move(snapshot)), layer_(&with_walls(layer)), generation_(generation), spaces_(memory) {}

const Space& Spaces::of(double radius, Vec3 from, Vec3 to) {
    const Layer& base = snapshot_ ? with_walls(snapshot_->layer_for(from, to)) : *layer_;
    radius = base.bounds.empty() ? base.agent.radius : size_class(base, radius);

    auto deck = std::uint32_t(spaces_.size());
    for (const Space& space : spaces_) {
        if (&space.base != &base) continue;
        if (space.layer.agent.radius == radius) return space;
        deck = space.deck;
    }

    Space& space = spaces_.emplace_back(base, radius, spaces_.get_allocator().memory);
    space.deck = deck;
    space.generation = ++generation_;
    return space;
}

}  // namespace navbake::agents
