// After Keil, "Decomposing a polygon into simpler components" (1985). No visibility test is needed: triangles that all
// face up, and whose outer edges are the ring, can only tile it.

#include "walk/fewest_pieces.hpp"

namespace navbake::walk {

int FewestPieces::solve(std::span<const Point> ring) {
    ring_ = ring;
    ways_.clear();
    solved_ = {};
    const int count = int(ring.size());
    for (int size = 1; size < count; ++size) {
        for (int i = 0, j = size; j < count; ++i, ++j) {
            Part& part = parts_[i][j] = {size == 1 ? 0 : kImpossible};
            if (size > 1 && (size == count - 1 || (looks_inwards(i, j) && looks_inwards(j, i)))) solve_part(i, j);
            if (part.pieces != kImpossible) solved_[i] |= Mask{1} << j, solved_[j] |= Mask{1} << i;
        }
    }
    return parts_[0][count - 1].is_flat ? kImpossible : parts_[0][count - 1].pieces;
}

bool FewestPieces::looks_inwards(int from, int to) const {
    const Point before = ring_[from == 0 ? ring_.size() - 1 : from - 1], at = ring_[from];
    const Point after = ring_[from + 1 == int(ring_.size()) ? 0 : from + 1];
    const bool left_of_in = turn(before, at, ring_[to]) >= 0, left_of_out = turn(at, after, ring_[to]) >= 0;
    return turn(before, at, after) > 0 ? left_of_in && left_of_out : left_of_in || left_of_out;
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
        part.pieces = pieces, part.is_flat = area == 0;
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
