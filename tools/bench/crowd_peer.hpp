#pragma once

#include "recast_peer.hpp"

class dtCrowd;

namespace navbake::bench {

/// DetourCrowd with the settings that its own demo starts with: all steering on but separation, and the best avoidance.
class CrowdPeer {
public:
    /// `mesh` must outlive it.
    CrowdPeer(const RecastPeer& mesh, const Agent& agent, double speed, std::size_t most_agents);

    void add(Vec3 from, Vec3 to);
    void step(double seconds);
    [[nodiscard]] std::vector<Vec3> positions() const;

private:
    std::shared_ptr<dtCrowd> crowd_;
    Agent agent_;
    double speed_;
    int count_ = 0;
};

}  // namespace navbake::bench
