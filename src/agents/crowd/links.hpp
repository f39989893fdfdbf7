#pragma once
// An agent on a jump, a ladder or a bridge.

#include "agents/crowd/member.hpp"

namespace navbake::agents {

/// Seconds that an agent waits for others before a link, and again on it.
constexpr double kLongestWait = 3;

/// For a member that has come to a corner of that kind. It is then at the link or on it, unless that has gone.
void begin_link(Member& member, const Corner& corner, const Navigation& navigation);

/// Moves a member that is on a link along its arc. It waits a while for neighbours in its way, unless it is in the air.
void cross_link(Member& member, std::span<const Neighbour> neighbours, const Navigation& navigation, double seconds);

/// Puts a member that is at a link, or on it, where that lands.
void land(Member& member);

}  // namespace navbake::agents
