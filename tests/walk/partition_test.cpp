#include <random>

#include "kit/catch.hpp"
#include "walk/polymesh/optimal_partition.hpp"

using namespace navbake;
using walk::Point;

namespace {

using Ring = std::vector<Point>;

bool is_convex(const Ring& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
        if (turn(ring[i], ring[(i + 1) % ring.size()], ring[(i + 2) % ring.size()]) < 0) return false;
    }
    return true;
}

bool is_diagonal(const Ring& ring, std::size_t i, std::size_t j) {
    const auto at = [&](std::size_t index) { return ring[index % ring.size()]; };
    for (std::size_t k = 0; k < ring.size(); ++k) {
        if (k != i && k != j && turn(at(i), at(j), at(k)) == 0 && dot(at(i) - at(k), at(j) - at(k)) < 0) return false;
        if (turn(at(i), at(j), at(k)) * turn(at(i), at(j), at(k + 1)) < 0 &&
            turn(at(k), at(k + 1), at(i)) * turn(at(k), at(k + 1), at(j)) < 0) {
            return false;
        }
    }
    const Point before = at(i + ring.size() - 1);
    const bool left_of_in = turn(before, at(i), at(j)) > 0, left_of_out = turn(at(i), at(i + 1), at(j)) > 0;
    return turn(before, at(i), at(i + 1)) > 0 ? left_of_in && left_of_out : left_of_in || left_of_out;
}

int fewest_by_trying_all(const Ring& ring) {
    if (is_convex(ring)) return 1;
    int best = 100;
    for (auto i = ring.begin(); i + 2 < ring.end(); ++i) {
        for (auto j = i + 2; j < ring.end() - (i == ring.begin() ? 1 : 0); ++j) {
            if (!is_diagonal(ring, i - ring.begin(), j - ring.begin())) continue;
            Ring rest(j, ring.end());
            rest.insert(rest.end(), ring.begin(), i + 1);
            best = std::min(best, fewest_by_trying_all({i, j + 1}) + fewest_by_trying_all(rest));
        }
    }
    return best;
}

}  // namespace

TEST_CASE("a small polygon is cut into as few pieces as trying every cut finds") {
    // Stars on a coarse grid, which puts many corners in line.
    const Ring spokes{{1, 0}, {1, -1}, {0, -1}, {-1, -1}, {-1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    std::mt19937 random(1);
    walk::OptimalPartitioner solver;
    for (int trial = 0; trial < 200; ++trial) {
        CAPTURE(trial);
        Ring star;
        for (const Point spoke : spokes) star.push_back(spoke * int(1 + random() % 5));
        const int pieces = solver.solve(star);
        CHECK(pieces == fewest_by_trying_all(star));
        CHECK(int(solver.diagonals().size()) == pieces - 1);
    }
}
