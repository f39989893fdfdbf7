#include "annotate/barriers/profile.hpp"
#include "geometry/elementary.hpp"

namespace navbake::annotate {
namespace {

/// The cosine of 80 degrees. A steeper triangle is a face, and neither floor nor ceiling.
constexpr double kSteepestFloor = 0.17;

/// The part of an edge between two distances along the line.
SectionEdge part_of(SectionEdge edge, double start, double end) {
    if (edge.start >= start && edge.end <= end) return edge;
    start = std::max(start, edge.start);
    end = std::min(end, edge.end);
    return {start, end, edge.y_at(start), edge.y_at(end), edge.normal_y, edge.is_blocked};
}

/// In order of their starts.
std::vector<SectionEdge> section_of(const Nearby& nearby, Vec3 from, Vec3 to) {
    const double size = flat_distance(from, to);
    const Vec3 ahead = normalized(flat(to - from));
    std::vector<SectionEdge> edges;
    for (const auto& [corners, is_blocked] : nearby) {
        const std::array sides{turn(from, to, corners[0]), turn(from, to, corners[1]), turn(from, to, corners[2])};
        if ((sides[0] > 0) == (sides[1] > 0) && (sides[1] > 0) == (sides[2] > 0)) continue;
        // Distances along the line, and heights.
        std::array<std::pair<double, double>, 2> ends;
        for (int i = 0; i < 3; ++i) {
            const int next = (i + 1) % 3;
            if ((sides[i] > 0) == (sides[next] > 0)) continue;
            const Vec3 point = lerp(corners[i], corners[next], sides[i] / (sides[i] - sides[next]));
            ends[sides[i] > 0 ? 0 : 1] = {dot(point - from, ahead), point.y};
        }
        const auto [first, last] = std::minmax(ends[0], ends[1]);
        if (last.first < 0 || first.first > size) continue;
        const double normal_y = normalized(area_normal(corners)).y;
        edges.push_back(part_of({first.first, last.first, first.second, last.second, normal_y, is_blocked}, 0, size));
    }
    std::ranges::sort(edges);
    return edges;
}

/// The highest of `floors` that can be stepped on from `y`, or else the lowest that the agent would walk into.
const SectionEdge* next_floor(std::span<const SectionEdge> floors, double along, double y, double lowest,
                              const Agent& agent) {
    const SectionEdge *below = nullptr, *above = nullptr;
    for (const SectionEdge& floor : floors) {
        const double height = floor.y_at(along);
        if (height < lowest || height > y + kHighestStep * agent.height + agent.climb) continue;
        if (height > y + agent.climb + tolerance::kNegligible) {
            if (above == nullptr || height < above->y_at(along)) above = &floor;
        } else if (below == nullptr || std::pair(height, floor.end_y) > std::pair(below->y_at(along), below->end_y)) {
            below = &floor;
        }
    }
    return below != nullptr ? below : above;
}

std::vector<SectionEdge> follow_floor(std::span<const SectionEdge> edges, const Agent& agent, double y, double end_y) {
    std::vector<SectionEdge> waiting, active, floor;
    std::vector<double> breaks;
    for (const SectionEdge& edge : edges) {
        if (edge.normal_y < kSteepestFloor || edge.is_blocked) continue;
        waiting.push_back(edge);
        breaks.insert(breaks.end(), {edge.start, edge.end});
    }
    std::ranges::sort(breaks);
    auto next = waiting.begin();
    for (std::size_t i = 0; i + 1 < breaks.size(); ++i) {
        const double start = breaks[i], end = breaks[i + 1];
        if (end - start < tolerance::kContact) continue;
        for (; next != waiting.end() && next->start <= start; ++next) active.push_back(*next);
        std::erase_if(active, [&](const SectionEdge& edge) { return edge.end < end; });
        const double lowest = std::min(y, end_y) - std::max(agent.climb, agent.cell_height);
        if (const SectionEdge* found = next_floor(active, start, y, lowest, agent)) {
            floor.push_back(part_of(*found, start, end));
            y = floor.back().end_y;
        }
    }
    return floor;
}

void add_obstructions(Profile& profile, const SectionEdge& edge, const Agent& agent) {
    const auto add = [&](double first_height, double last_height, double along, double floor_y) {
        const auto [bottom, top] = std::minmax(first_height, last_height);
        if (top > agent.climb + tolerance::kNegligible && bottom < agent.height - tolerance::kNegligible)
            profile.obstructions.push_back({bottom, top, along, floor_y, edge.is_blocked});
    };
    if (std::abs(edge.normal_y) < kSteepestFloor) {
        const double y = profile.highest_floor(edge.start, edge.end);
        return add(edge.start_y - y, edge.end_y - y, edge.start, y);
    }
    auto floor = std::ranges::upper_bound(profile.floor, edge.start, {}, &SectionEdge::end);
    for (; floor != profile.floor.end() && floor->start < edge.end; ++floor) {
        const double start = std::max(floor->start, edge.start), end = std::min(floor->end, edge.end);
        if (end - start < tolerance::kNegligible) continue;
        add(edge.y_at(start) - floor->y_at(start), edge.y_at(end) - floor->y_at(end), start, floor->y_at(start));
    }
}

}  // namespace

double SectionEdge::slope() const { return elementary::acos_in_degrees(std::min(normal_y, 1.0)); }

double Profile::highest_floor(double start, double end) const {
    start -= tolerance::kNegligible;
    end += tolerance::kNegligible;
    auto piece = std::ranges::lower_bound(floor, start, {}, &SectionEdge::end);
    const bool starts_in_gap = piece == floor.end() || piece->start > start;
    double highest = starts_in_gap && piece != floor.begin() ? piece[-1].end_y : -kHuge;
    for (; piece != floor.end(); ++piece) {
        highest = std::max({highest, piece->y_at(start), piece->y_at(end)});
        if (piece->end >= end) break;
    }
    return highest;
}

Profile profile_between(const Agent& agent, const Nearby& nearby, Vec3 from, Vec3 to) {
    const std::vector<SectionEdge> edges = section_of(nearby, from, to);
    Profile profile{follow_floor(edges, agent, from.y, to.y)};
    if (profile.floor.empty()) return profile;
    for (const SectionEdge& edge : edges) add_obstructions(profile, edge, agent);
    std::ranges::sort(profile.obstructions);
    return profile;
}

}  // namespace navbake::annotate
