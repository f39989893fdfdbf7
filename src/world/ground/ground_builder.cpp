#include "world/ground/ground_builder.hpp"

namespace navbake::world {
namespace ground {

void GroundBuilder::update(const Changes& changes, Steps& steps) {
    surface_.update(changes, steps);
    links_.update(changes, steps);
}

std::shared_ptr<const Layer> GroundBuilder::publish() {
    mesh_.layer.bounds = mesh_.layer.pages->frames.bounds();
    return mesh_.publish();
}

}  // namespace ground

std::unique_ptr<Builder> make_ground_builder(const Layer& empty, Context& context) {
    return std::make_unique<ground::GroundBuilder>(empty, context);
}

}  // namespace navbake::world
