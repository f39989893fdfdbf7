#include "crowd_peer.hpp"

#include <DetourCrowd.h>

#include "recast_tiles.hpp"

namespace navbake::bench {

CrowdPeer::CrowdPeer(const RecastPeer& mesh, const Agent& agent, double speed, std::size_t most_agents)
    : crowd_(std::make_shared<dtCrowd>()), agent_(agent), speed_(speed) {
    require(crowd_->init(int(most_agents), float(agent.radius), mesh.navigation_mesh()));

    dtObstacleAvoidanceParams avoidance = *crowd_->getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = 7;
    avoidance.adaptiveRings = 3;
    avoidance.adaptiveDepth = 3;
    crowd_->setObstacleAvoidanceParams(0, &avoidance);
}

void CrowdPeer::add(Vec3 from, Vec3 to) {
    const auto radius = float(agent_.radius);
    const dtCrowdAgentParams settings{.radius = radius,
                                      .height = float(agent_.height),
                                      .maxAcceleration = 8,
                                      .maxSpeed = float(speed_),
                                      .collisionQueryRange = 12 * radius,
                                      .pathOptimizationRange = 30 * radius,
                                      .updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OPTIMIZE_VIS |
                                                     DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_OBSTACLE_AVOIDANCE};
    require(crowd_->addAgent(to_floats(from).data(), &settings) == count_);

    dtPolyRef polygon = 0;
    Floats target;
    crowd_->getNavMeshQuery()->findNearestPoly(to_floats(to).data(), crowd_->getQueryExtents(), crowd_->getFilter(0),
                                               &polygon, target.data());
    require(crowd_->requestMoveTarget(count_++, polygon, target.data()));
}

void CrowdPeer::step(double seconds) { crowd_->update(float(seconds), nullptr); }

std::vector<Vec3> CrowdPeer::positions() const {
    std::vector<Vec3> all(count_);
    for (int i = 0; i < count_; ++i) all[i] = from_floats(crowd_->getAgent(i)->npos);
    return all;
}

}  // namespace navbake::bench
