#pragma once

#include "world/ground/links.hpp"

namespace navbake::world::ground {

class GroundBuilder final : public Builder {
public:
    GroundBuilder(const Layer& empty, Context& context)
        : mesh_(empty, context),
          deck_(mesh_.layer, context.contents),
          surface_(deck_, mesh_, context),
          links_(deck_, surface_, mesh_, context) {}

    void update(const Changes& changes, Steps& steps) override;
    [[nodiscard]] std::shared_ptr<const Layer> publish() override;

private:
    LiveMesh mesh_;
    Deck deck_;
    Surface surface_;
    Links links_;
};

}  // namespace navbake::world::ground
