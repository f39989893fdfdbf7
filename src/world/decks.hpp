#pragma once

#include <list>

#include "world/builder.hpp"

namespace navbake::world {

/// Whether a part belongs in a live layer. On the ground, its up must be the layer's.
[[nodiscard]] bool stands_in(const Part& part, const Layer& layer);

/// A builder for each up that a ground part has. The first is for upright parts, and is the only one in flight.
class Decks {
public:
    Decks(const Layer& empty, Context& context);

    /// Opens and closes decks, and adds the steps of each.
    void update(const Changes& changes, Steps& steps);
    void publish(std::pmr::vector<std::shared_ptr<const Layer>>& layers);

private:
    struct Deck {
        Layer empty;
        std::unique_ptr<Builder> builder;
        std::size_t parts = 0;
    };

    Deck& open(const Layer& empty);
    Deck& deck_of(const Part& part);

    Context& context_;
    std::list<Deck> decks_;
};

}  // namespace navbake::world
