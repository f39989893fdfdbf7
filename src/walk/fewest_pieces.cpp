// After Keil, "Decomposing a polygon into simpler components" (1985). No visibility test is needed: triangles that all
// face up, and whose outer edges are the ring, can only tile it.

#include "walk/fewest_pieces.hpp"

namespace navbake::walk {

int FewestPieces::solve(std::span<const Point> ring) {
    ring_ = ring;
    ways_.clear();
    solved_ = {};
    const int count = int(ring.size());
    std::array<Mask, kMaxCorners> inwards{};
    for (int i = 0; i < count; ++i) inwards[i] = corners_inwards_of(i);
    for (int size = 1; size < count; ++size) {
        for (int i = 0, j = size; j < count; ++i, ++j) {
            Part& part = parts_[i][j] = {size == 1 ? 0 : kImpossible};
            if (size > 1 && has(inwards[i], j) && has(inwards[j], i)) solve_part(i, j);
            if (part.pieces != kImpossible) {
                solved_[i] |= Mask{1} << j;
                solved_[j] |= Mask{1} << i;
            }
        }
    }
    return parts_[0][count - 1].is_flat ? kImpossible : parts_[0][count - 1].pieces;
}

Mask FewestPieces::corners_inwards_of(int corner) const {
    const Point before = ring_[corner == 0 ? ring_.size() - 1 : corner - 1], at = ring_[corner];
    const Point after = ring_[(corner + 1) % ring_.size()];
    Mask left_of_in = 0, left_of_out = 0;
    for (std::size_t other = 0; other < ring_.size(); ++other) {
        left_of_in |= Mask{turn(before, at, ring_[other]) >= 0} << other;
        left_of_out |= Mask{turn(at, after, ring_[other]) >= 0} << other;
    }
    return turn(before, at, after) > 0 ? left_of_in & left_of_out : left_of_in | left_of_out;
}

void FewestPieces::solve_part(int i, int j) {
    Part& part = parts_[i][j];
    part.first_way = int(ways_.size());
    const Point a = ring_[i], c = ring_[j];
    // Only longer parts are still unsolved, so that the corners common to both ends lie between them.
    for_each_bit(solved_[i] & solved_[j] & ((Mask{1} << j) - (Mask{2} << i)), [&](int k) {
        const Part &left = parts_[i][k], &right = parts_[k][j];
        const Point b = ring_[k];
        const std::int64_t area = turn(a, b, c);
        if (right.is_flat || left.pieces + right.pieces > part.pieces || area < 0) return;
        if (area == 0 && (dot(a - b, c - b) >= 0 || (k > i + 1 && !left.is_flat))) return;

        // Of the pieces that stay convex, the one that is narrowest at i leaves most room to extend it again.
        Way way{std::uint8_t(k), std::uint8_t(k), -1};
        for (int index = left.first_way; index < left.end_way; ++index) {
            const Way& other = ways_[index];
            if (turn(ring_[other.last], b, c) < 0 || turn(c, a, ring_[other.first]) < 0) continue;
            if (way.extends < 0 || turn(a, ring_[way.first], ring_[other.first]) > 0)
                way = {other.first, way.last, index};
        }
        if (way.extends < 0 && left.is_flat) return;
        const int pieces = left.pieces + right.pieces + (way.extends < 0 ? 1 : 0);
        if (pieces > part.pieces || (pieces == part.pieces && part.is_flat != (area == 0))) return;
        if (pieces < part.pieces) ways_.resize(part.first_way);
        part.pieces = pieces;
        part.is_flat = area == 0;
        ways_.push_back(way);
    });
    part.end_way = int(ways_.size());
}

void FewestPieces::collect(int i, int j, int way, std::vector<Diagonal>& cuts) const {
    const auto cut_off = [&](int from, int to) {
        if (to == from + 1) return;
        collect(from, to, parts_[from][to].first_way, cuts);
        cuts.emplace_back(from, to);
    };
    const int k = ways_[way].last;
    if (ways_[way].extends >= 0) {
        collect(i, k, ways_[way].extends, cuts);
    } else {
        cut_off(i, k);
    }
    cut_off(k, j);
}

std::vector<FewestPieces::Diagonal> FewestPieces::diagonals() const {
    std::vector<Diagonal> cuts;
    const int last = int(ring_.size()) - 1;
    collect(0, last, parts_[0][last].first_way, cuts);
    return cuts;
}

}  // namespace navbake::walk
