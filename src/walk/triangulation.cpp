// Lawson's flips, and constraints after Sloan, "A fast algorithm for generating constrained Delaunay
// triangulations" (1993).

#include "walk/triangulation.hpp"

#include <deque>
#include <numeric>

namespace navbake::walk {
namespace {

/// Whether `d` is inside the circle through the others by more than rounding could explain, so that flips never cycle.
bool in_circle(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const double p = length_squared(flat(a - d)) * turn(d, b, c), q = length_squared(flat(b - d)) * turn(d, c, a),
                 r = length_squared(flat(c - d)) * turn(d, a, b);
    return p + q + r > tolerance::kRatio * (std::abs(p) + std::abs(q) + std::abs(r));
}

}  // namespace

Triangulation::Triangulation(std::span<const Vec3> polygon) {
    struct Corner {
        std::uint32_t point, twin;
    };
    std::vector<Corner> ring;
    for (const Vec3& corner : polygon) ring.push_back({add_point(corner), kNone});

    // Corners may be in line. An ear with area that leaves area behind never makes a flat triangle.
    const auto corner = [&](std::size_t index) -> Corner& { return ring[index % ring.size()]; };
    const auto bend = [&](std::size_t a, std::size_t b, std::size_t c) {
        return turn(points_[corner(a).point], points_[corner(b).point], points_[corner(c).point]);
    };
    while (ring.size() >= 3) {
        std::size_t ear = 0;
        while (ear < ring.size() && (bend(ear, ear + 1, ear + 2) <= 0 || bend(ear, ear + 2, ear + 3) <= 0)) ++ear;
        const Corner a = corner(ear), b = corner(ear + 1), c = corner(ear + 2);
        const std::uint32_t side = add_triangle();
        set(side, {a.point, a.twin}, {b.point, b.twin}, {c.point, ring.size() == 3 ? c.twin : kNone});
        corner(ear).twin = side + 2;
        ring.erase(ring.begin() + std::ptrdiff_t((ear + 1) % ring.size()));
    }
    relax();
}

std::uint32_t Triangulation::add_point(Vec3 point) {
    points_.push_back(point);
    leaving_.push_back(kNone);
    return std::uint32_t(points_.size() - 1);
}

std::uint32_t Triangulation::add_triangle() {
    sides_.resize(sides_.size() + 3);
    return side_count() - 3;
}

void Triangulation::set(std::uint32_t first_side, Side a, Side b, Side c) {
    for (const Side& side : {a, b, c}) {
        sides_[first_side] = side;
        if (side.twin != kNone) sides_[side.twin].twin = first_side;
        leaving_[side.start] = first_side++;
    }
}

std::uint32_t Triangulation::find_side(std::uint32_t from, std::uint32_t to) const {
    return find_around(from, [&](std::uint32_t side) { return start(next(side)) == to; });
}

std::uint32_t Triangulation::insert(Vec3 point) {
    // Walks towards the point. Varying the side that is tried first keeps the walk out of cycles.
    std::uint32_t side = leaving_.back(), on_edge = kNone;
    for (std::uint32_t tried = 0, dice = 1; tried < 3;) {
        // Both triangles of an edge must come to the same answer, whatever the rounding.
        const Vec3 a = at(side), b = at(next(side));
        const double left = start(side) < start(next(side)) ? turn(a, b, point) : -turn(b, a, point);
        if (left < -tolerance::kLatticeArea && twin(side) != kNone) {
            dice = dice * 1664525 + 1013904223;
            side = dice >> 31 != 0 ? next(twin(side)) : previous(twin(side));
            tried = 0;
            on_edge = kNone;
        } else {
            if (left <= tolerance::kLatticeArea) on_edge = side;
            side = next(side);
            ++tried;
        }
    }
    const std::uint32_t index = add_point(point);
    if (on_edge != kNone) {
        split_edge(on_edge, index);
    } else {
        split_triangle(side, index);
    }
    flip_suspects();
    return index;
}

std::uint32_t Triangulation::insert_on_rim(std::uint32_t from, std::uint32_t to, Vec3 point) {
    const std::uint32_t side = find_side(from, to), index = add_point(point);
    split_edge(side, index);
    flip_suspects();
    return index;
}

void Triangulation::split_triangle(std::uint32_t side, std::uint32_t point) {
    const Side a = sides_[side], b = sides_[next(side)], c = sides_[previous(side)];
    const std::uint32_t first = side - side % 3, second = add_triangle(), third = add_triangle();
    set(first, a, {b.start, second + 2}, {point, third + 1});
    set(second, b, {c.start, third + 2}, {point, first + 1});
    set(third, c, {a.start, first + 2}, {point, second + 1});
    suspects_.insert(suspects_.end(), {first, second, third});
}

void Triangulation::split_edge(std::uint32_t side, std::uint32_t point) {
    // Returns the two halves of the side, in order.
    const auto halve = [&](std::uint32_t whole) {
        const Side a = sides_[whole], b = sides_[next(whole)], c = sides_[previous(whole)];
        const std::uint32_t first = whole - whole % 3, second = add_triangle();
        set(first, {a.start}, {point, second + 2}, c);
        set(second, {point}, b, {c.start, first + 1});
        suspects_.insert(suspects_.end(), {first + 2, second + 1});
        return std::pair(first, second);
    };
    const std::uint32_t other = twin(side);
    const auto [a, b] = halve(side);
    if (other == kNone) return;
    const auto [c, d] = halve(other);
    sides_[a].twin = d;
    sides_[d].twin = a;
    sides_[b].twin = c;
    sides_[c].twin = b;
}

bool Triangulation::can_flip(std::uint32_t side) const {
    if (twin(side) == kNone || is_fixed(side)) return false;
    const Vec3 near = at(previous(side)), far = at(previous(twin(side)));
    return turn(near, at(side), far) > tolerance::kLatticeArea &&
           turn(far, at(next(side)), near) > tolerance::kLatticeArea;
}

std::uint32_t Triangulation::flip(std::uint32_t side) {
    const std::uint32_t other = twin(side), first = side - side % 3, second = other - other % 3;
    const Side a = sides_[next(side)], b = sides_[previous(side)], c = sides_[next(other)], d = sides_[previous(other)];
    set(first, b, c, {d.start, second + 2});
    set(second, d, a, {b.start, first + 2});
    return first + 2;
}

void Triangulation::flip_suspects() {
    while (!suspects_.empty()) {
        const std::uint32_t side = suspects_.back();
        suspects_.pop_back();
        if (!can_flip(side) || !in_circle(at(side), at(next(side)), at(previous(side)), at(previous(twin(side)))))
            continue;
        const std::uint32_t a = flip(side), b = twin(a);
        suspects_.insert(suspects_.end(), {next(a), previous(a), next(b), previous(b)});
    }
}

void Triangulation::relax() {
    suspects_.resize(sides_.size());
    std::iota(suspects_.begin(), suspects_.end(), 0U);
    flip_suspects();
}

bool Triangulation::constrain(std::uint32_t from, std::uint32_t to) {
    if (find_side(from, to) == kNone) {
        const Vec3 a = points_[from], b = points_[to];
        const auto left = [&](std::uint32_t side) { return turn(a, b, at(side)); };

        // Flips renumber sides, so that the edges in the way are remembered by their ends.
        std::deque<std::pair<std::uint32_t, std::uint32_t>> in_the_way;
        std::uint32_t side =
            find_around(from, [&](std::uint32_t s) { return left(next(s)) < 0 && left(previous(s)) > 0; });
        if (side == kNone) return false;
        for (side = next(side);;) {
            if (is_fixed(side) || twin(side) == kNone) return false;
            in_the_way.emplace_back(start(side), start(next(side)));
            const std::uint32_t apex = previous(twin(side));
            if (start(apex) == to) break;
            if (left(apex) == 0) return false;
            side = left(apex) > 0 ? previous(apex) : apex;
        }
        for (; !in_the_way.empty(); in_the_way.pop_front()) {
            side = find_side(in_the_way.front().first, in_the_way.front().second);
            if (can_flip(side)) side = flip(side);
            if (left(side) * left(next(side)) < 0) in_the_way.emplace_back(start(side), start(next(side)));
        }
    }
    const std::uint32_t side = find_side(from, to);
    sides_[side].is_fixed = true;
    if (twin(side) != kNone) sides_[twin(side)].is_fixed = true;
    return true;
}

}  // namespace navbake::walk
