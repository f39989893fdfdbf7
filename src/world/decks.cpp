#include "world/decks.hpp"

namespace navbake::world {
namespace {

constexpr Vec3 kUp{0, 1, 0};
/// In radians: the error of a quaternion that was typed with five digits.
constexpr double kSameUp = 5e-5;

/// A rotation that takes `up` to Y.
Transform upright_from(Vec3 up) {
    const Vec3 x = normalized(cross(up, std::abs(up.z) < 0.9 ? Vec3{0, 0, 1} : Vec3{1, 0, 0}));
    return Transform{x, up, cross(x, up)}.inverse();
}

}  // namespace

bool stands_in(const Part& part, const Layer& layer) {
    const Vec3 up = layer.upright ? layer.upright->direction(part.to_world.y) : part.to_world.y;
    return layer.kind == LayerKind::fly || distance(up, kUp) <= kSameUp;
}

Decks::Decks(const Layer& empty, Context& context) : context_(context) { open(empty); }

Decks::Deck& Decks::open(const Layer& empty) {
    const auto make = empty.kind == LayerKind::walk  ? make_ground_builder
                      : empty.kind == LayerKind::fly ? make_flight_builder
                                                     : make_graph_builder;
    return decks_.emplace_back(Deck{empty, make(empty, context_)});
}

Decks::Deck& Decks::deck_of(const Part& part) {
    const auto found = std::ranges::find_if(decks_, [&](const Deck& deck) { return stands_in(part, deck.empty); });
    if (found != decks_.end()) return *found;

    Layer empty = decks_.front().empty;
    empty.upright = upright_from(part.to_world.y);
    return open(empty);
}

void Decks::update(const Changes& changes, Steps& steps) {
    for (const auto& part : changes.removed_parts) --deck_of(*part).parts;
    for (const auto& part : changes.added_parts) ++deck_of(*part).parts;
    decks_.remove_if([](const Deck& deck) { return deck.parts == 0 && deck.empty.upright; });

    for (const Deck& deck : decks_) deck.builder->update(changes, steps);
}

void Decks::publish(std::pmr::vector<std::shared_ptr<const Layer>>& layers) {
    for (const Deck& deck : decks_) layers.push_back(deck.builder->publish());
}

}  // namespace navbake::world
