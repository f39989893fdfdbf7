// Dynamic programming, after Keil, "Decomposing a polygon into simpler components" (1985). No visibility test is
// needed: triangles that all face up, and whose outer edges are the ring, can only tile it.

#include "walk/polymesh/optimal_partition.hpp"

namespace navbake::walk {

int OptimalPartitioner::solve(std::span<const Point> ring) {
    ring_ = ring;
    solutions_.clear();
    solved_ = {};
    const int count = int(ring.size());
    std::array<Mask, kMaxCorners> inwards{};
    for (int i = 0; i < count; ++i) inwards[i] = corners_inwards_of(i);
    for (int size = 1; size < count; ++size) {
        for (int i = 0, j = size; j < count; ++i, ++j) {
            Subpolygon& part = parts_[i][j];
            part = {.pieces = size == 1 ? 0 : kImpossible};
            if (size > 1 && has(inwards[i], j) && has(inwards[j], i)) solve_part(i, j);
            if (part.pieces != kImpossible) {
                solved_[i] |= Mask{1} << j;
                solved_[j] |= Mask{1} << i;
            }
        }
    }
    return parts_[0][count - 1].is_flat ? kImpossible : parts_[0][count - 1].pieces;
}

Mask OptimalPartitioner::corners_inwards_of(int corner) const {
    const Point before = ring_[corner == 0 ? ring_.size() - 1 : corner - 1], at = ring_[corner];
    const Point after = ring_[(corner + 1) % ring_.size()];
    Mask left_of_in = 0, left_of_out = 0;
    for (std::size_t other = 0; other < ring_.size(); ++other) {
        left_of_in |= Mask{turn(before, at, ring_[other]) >= 0} << other;
        left_of_out |= Mask{turn(at, after, ring_[other]) >= 0} << other;
    }
    return turn(before, at, after) > 0 ? left_of_in & left_of_out : left_of_in | left_of_out;
}

void OptimalPartitioner::solve_part(int i, int j) {
    Subpolygon& part = parts_[i][j];
    part.first_solution = int(solutions_.size());
    const Point a = ring_[i], c = ring_[j];
    // Only longer parts are still unsolved, so that the corners common to both ends lie between them.
    for_each_bit(solved_[i] & solved_[j] & ((Mask{1} << j) - (Mask{2} << i)), [&](int k) {
        const Subpolygon &left = parts_[i][k], &right = parts_[k][j];
        const Point b = ring_[k];
        const std::int64_t area = turn(a, b, c);
        if (right.is_flat || left.pieces + right.pieces > part.pieces || area < 0) return;
        if (area == 0 && (dot(a - b, c - b) >= 0 || (k > i + 1 && !left.is_flat))) return;

        // Of the pieces that stay convex, the one that is narrowest at i leaves most room to extend it again.
        Solution solution{.first = std::uint8_t(k), .last = std::uint8_t(k), .extends = -1};
        for (int index = left.first_solution; index < left.end_solution; ++index) {
            const Solution& other = solutions_[index];
            if (turn(ring_[other.last], b, c) < 0 || turn(c, a, ring_[other.first]) < 0) continue;
            if (solution.extends < 0 || turn(a, ring_[solution.first], ring_[other.first]) > 0)
                solution = {.first = other.first, .last = solution.last, .extends = index};
        }
        if (solution.extends < 0 && left.is_flat) return;
        const int pieces = left.pieces + right.pieces + (solution.extends < 0 ? 1 : 0);
        if (pieces > part.pieces || (pieces == part.pieces && part.is_flat != (area == 0))) return;
        if (pieces < part.pieces) solutions_.resize(part.first_solution);
        part.pieces = pieces;
        part.is_flat = area == 0;
        solutions_.push_back(solution);
    });
    part.end_solution = int(solutions_.size());
}

void OptimalPartitioner::collect(int i, int j, int solution, std::vector<Diagonal>& cuts) const {
    const auto cut_off = [&](int from, int to) {
        if (to == from + 1) return;
        collect(from, to, parts_[from][to].first_solution, cuts);
        cuts.emplace_back(from, to);
    };
    const int k = solutions_[solution].last;
    if (solutions_[solution].extends >= 0) {
        collect(i, k, solutions_[solution].extends, cuts);
    } else {
        cut_off(i, k);
    }
    cut_off(k, j);
}

std::vector<OptimalPartitioner::Diagonal> OptimalPartitioner::diagonals() const {
    std::vector<Diagonal> cuts;
    const int last = int(ring_.size()) - 1;
    collect(0, last, parts_[0][last].first_solution, cuts);
    return cuts;
}

}  // namespace navbake::walk
