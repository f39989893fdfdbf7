#include "grid_search.hpp"

#include <numbers>
#include <queue>

namespace navbake::bench {
namespace {

constexpr float kUnvisited = 1e30F;

double octile(Int3 step) {
    const Vec3 d = abs(to_vec(step));
    const double most = std::max({d.x, d.y, d.z}), least = std::min({d.x, d.y, d.z}),
                 middle = d.x + d.y + d.z - most - least;
    return (most - middle) + (middle - least) * std::numbers::sqrt2 + least * std::numbers::sqrt3;
}

}  // namespace

GridSearch::GridSearch(const scene::VoxelMap& map)
    : size_(map.size + Int3::all(2)),
      solid_(std::size_t(size_.x) * size_.y * size_.z, true),
      costs_(solid_.size(), kUnvisited) {
    for (int z = 0; z < map.size.z; ++z) {
        for (int y = 0; y < map.size.y; ++y) std::fill_n(solid_.begin() + index_of({0, y, z}), map.size.x, false);
    }
    for (const Int3& voxel : map.solid) solid_[index_of(voxel)] = true;

    for (int i = 0; i < 27; ++i) {
        const Int3 step{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
        if (step != Int3{}) moves_.push_back({step, index_of(step) - index_of({}), octile(step)});
    }
    for (Move& move : moves_) {
        const IntBox swept{min(move.step, {}), max(move.step, {})};
        for (std::size_t i = 0; i < moves_.size(); ++i) move.needs |= swept.contains(moves_[i].step) ? 1U << i : 0;
    }
}

std::optional<double> GridSearch::shortest(Int3 from, Int3 to) {
    for (const int index : visited_) costs_[index] = kUnvisited;
    visited_.clear();

    struct Open {
        float estimate, cost;
        Int3 voxel;
        /// Among equals, the one nearest the goal comes first.
        bool operator<(const Open& other) const {
            return estimate != other.estimate ? estimate > other.estimate : cost < other.cost;
        }
    };
    std::priority_queue<Open> open;
    const auto reach = [&](Int3 voxel, int index, float cost) {
        if (cost >= costs_[index] - 1e-3F) return;
        if (costs_[index] == kUnvisited) visited_.push_back(index);
        costs_[index] = cost;
        open.push({std::round((cost + float(octile(to - voxel))) * 256) / 256, cost, voxel});
    };
    for (reach(from, index_of(from), 0); !open.empty();) {
        const Open at = open.top();
        open.pop();
        const int index = index_of(at.voxel);
        if (at.voxel == to) return at.cost;
        if (at.cost > costs_[index]) continue;
        std::uint32_t blocked = 0;
        for (std::size_t i = 0; i < moves_.size(); ++i) blocked |= solid_[index + moves_[i].offset] ? 1U << i : 0;
        for (const Move& move : moves_) {
            if ((blocked & move.needs) == 0)
                reach(at.voxel + move.step, index + move.offset, at.cost + float(move.length));
        }
    }
    return std::nullopt;
}

}  // namespace navbake::bench
