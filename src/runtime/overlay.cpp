#include "runtime/overlay.hpp"

#include "runtime/overlay/submesh.hpp"

namespace navbake::runtime {

namespace {

const Layer& empty_layer() {
    static const Layer empty;
    return empty;
}

}  // namespace

Overlay::Overlay(const Layer& base, std::span<const Box> obstacles, double radius)
    : submesh_(std::make_unique<Submesh>(base.pages != nullptr ? empty_layer() : base)) {
    if (base.pages != nullptr) {
        submesh_->layer.kind = base.kind;
        return;
    }
    Layer& layer = submesh_->layer;
    if (radius > base.agent.radius) layer.agent.radius = radius;

    std::vector<Box> boxes;
    for (const Box& obstacle : obstacles) {
        if (!obstacle.empty() && is_finite(obstacle.size())) boxes.push_back(to_y_up(obstacle, base.up));
    }
    switch (base.kind) {
        case LayerKind::walk: split_floors(*submesh_, boxes); break;
        case LayerKind::fly: split_cells(*submesh_, boxes); break;
        case LayerKind::graph: split_waypoints(*submesh_, boxes); break;
    }
    submesh_->finish();
}

Overlay::Overlay(Overlay&&) noexcept = default;
Overlay& Overlay::operator=(Overlay&&) noexcept = default;
Overlay::~Overlay() = default;

const Layer& Overlay::layer() const { return submesh_->layer; }

}  // namespace navbake::runtime
