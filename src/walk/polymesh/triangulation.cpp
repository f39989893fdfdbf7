// Edge flips after Lawson, "Software for C1 surface interpolation" (1977), and constraints after Sloan, "A fast
// algorithm for generating constrained Delaunay triangulations" (1993).

#include "walk/polymesh/triangulation.hpp"

#include <deque>
#include <numeric>

namespace navbake::walk {
namespace {

/// Whether `d` is inside the circle through the others by more than rounding could explain, so that flips never cycle.
bool in_circle(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const double p = length_squared(flat(a - d)) * turn(d, b, c);
    const double q = length_squared(flat(b - d)) * turn(d, c, a);
    const double r = length_squared(flat(c - d)) * turn(d, a, b);
    return p + q + r > tolerance::kRatio * (std::abs(p) + std::abs(q) + std::abs(r));
}

}  // namespace

Triangulation::Triangulation(std::span<const Vec3> polygon) {
    struct Corner {
        std::uint32_t point, twin;
    };
    std::vector<Corner> ring;
    for (const Vec3& corner : polygon) ring.push_back({add_point(corner), kNone});

    // Ear clipping. Corners may be collinear, so an ear must have area and leave area behind.
    const auto corner = [&](std::size_t index) -> Corner& { return ring[index % ring.size()]; };
    const auto bend = [&](std::size_t a, std::size_t b, std::size_t c) {
        return turn(points_[corner(a).point], points_[corner(b).point], points_[corner(c).point]);
    };
    while (ring.size() >= 3) {
        std::size_t ear = 0;
        while (ear < ring.size() && (bend(ear, ear + 1, ear + 2) <= 0 || bend(ear, ear + 2, ear + 3) <= 0)) ++ear;
        const Corner a = corner(ear), b = corner(ear + 1), c = corner(ear + 2);
        const std::uint32_t edge = add_triangle();
        set(edge, {a.point, a.twin}, {b.point, b.twin}, {c.point, ring.size() == 3 ? c.twin : kNone});
        corner(ear).twin = edge + 2;
        ring.erase(ring.begin() + std::ptrdiff_t((ear + 1) % ring.size()));
    }
    legalize_all();
}

std::uint32_t Triangulation::add_point(Vec3 point) {
    points_.push_back(point);
    leaving_.push_back(kNone);
    return std::uint32_t(points_.size() - 1);
}

std::uint32_t Triangulation::add_triangle() {
    edges_.resize(edges_.size() + 3);
    return edge_count() - 3;
}

void Triangulation::set(std::uint32_t first_edge, HalfEdge a, HalfEdge b, HalfEdge c) {
    for (const HalfEdge& edge : {a, b, c}) {
        edges_[first_edge] = edge;
        if (edge.twin != kNone) edges_[edge.twin].twin = first_edge;
        leaving_[edge.start] = first_edge++;
    }
}

std::uint32_t Triangulation::find_edge(std::uint32_t from, std::uint32_t to) const {
    return find_around(from, [&](std::uint32_t edge) { return start(next(edge)) == to; });
}

std::uint32_t Triangulation::insert(Vec3 point) {
    // A stochastic walk towards the point (Devillers, Pion and Teillaud, "Walking in a triangulation", 2002).
    std::uint32_t edge = leaving_.back(), on_edge = kNone;
    for (std::uint32_t tried = 0, random = 1; tried < 3;) {
        // Both triangles of an edge must come to the same answer, whatever the rounding.
        const Vec3 a = at(edge), b = at(next(edge));
        const double left = start(edge) < start(next(edge)) ? turn(a, b, point) : -turn(b, a, point);
        if (left < -tolerance::kLatticeArea && twin(edge) != kNone) {
            random = random * 1664525 + 1013904223;
            edge = random >> 31 != 0 ? next(twin(edge)) : previous(twin(edge));
            tried = 0;
            on_edge = kNone;
        } else {
            if (left <= tolerance::kLatticeArea) on_edge = edge;
            edge = next(edge);
            ++tried;
        }
    }
    const std::uint32_t index = add_point(point);
    if (on_edge != kNone) {
        split_edge(on_edge, index);
    } else {
        split_triangle(edge, index);
    }
    legalize();
    return index;
}

std::uint32_t Triangulation::insert_on_boundary(std::uint32_t from, std::uint32_t to, Vec3 point) {
    const std::uint32_t edge = find_edge(from, to), index = add_point(point);
    split_edge(edge, index);
    legalize();
    return index;
}

void Triangulation::split_triangle(std::uint32_t edge, std::uint32_t point) {
    const HalfEdge a = edges_[edge], b = edges_[next(edge)], c = edges_[previous(edge)];
    const std::uint32_t first = edge - edge % 3, second = add_triangle(), third = add_triangle();
    set(first, a, {b.start, second + 2}, {point, third + 1});
    set(second, b, {c.start, third + 2}, {point, first + 1});
    set(third, c, {a.start, first + 2}, {point, second + 1});
    unchecked_.insert(unchecked_.end(), {first, second, third});
}

void Triangulation::split_edge(std::uint32_t edge, std::uint32_t point) {
    // Returns the two halves of the edge, in order.
    const auto halve = [&](std::uint32_t whole) {
        const HalfEdge a = edges_[whole], b = edges_[next(whole)], c = edges_[previous(whole)];
        const std::uint32_t first = whole - whole % 3, second = add_triangle();
        set(first, {a.start}, {point, second + 2}, c);
        set(second, {point}, b, {c.start, first + 1});
        unchecked_.insert(unchecked_.end(), {first + 2, second + 1});
        return std::pair(first, second);
    };
    const std::uint32_t other = twin(edge);
    const auto [a, b] = halve(edge);
    if (other == kNone) return;
    const auto [c, d] = halve(other);
    edges_[a].twin = d;
    edges_[d].twin = a;
    edges_[b].twin = c;
    edges_[c].twin = b;
}

bool Triangulation::can_flip(std::uint32_t edge) const {
    if (twin(edge) == kNone || is_fixed(edge)) return false;
    const Vec3 near = at(previous(edge)), far = at(previous(twin(edge)));
    return turn(near, at(edge), far) > tolerance::kLatticeArea &&
           turn(far, at(next(edge)), near) > tolerance::kLatticeArea;
}

std::uint32_t Triangulation::flip(std::uint32_t edge) {
    const std::uint32_t other = twin(edge), first = edge - edge % 3, second = other - other % 3;
    const HalfEdge a = edges_[next(edge)], b = edges_[previous(edge)], c = edges_[next(other)],
                   d = edges_[previous(other)];
    set(first, b, c, {d.start, second + 2});
    set(second, d, a, {b.start, first + 2});
    return first + 2;
}

void Triangulation::legalize() {
    while (!unchecked_.empty()) {
        const std::uint32_t edge = unchecked_.back();
        unchecked_.pop_back();
        if (!can_flip(edge) || !in_circle(at(edge), at(next(edge)), at(previous(edge)), at(previous(twin(edge)))))
            continue;
        const std::uint32_t a = flip(edge), b = twin(a);
        unchecked_.insert(unchecked_.end(), {next(a), previous(a), next(b), previous(b)});
    }
}

void Triangulation::legalize_all() {
    unchecked_.resize(edges_.size());
    std::iota(unchecked_.begin(), unchecked_.end(), 0U);
    legalize();
}

bool Triangulation::constrain(std::uint32_t from, std::uint32_t to) {
    if (find_edge(from, to) == kNone) {
        const Vec3 a = points_[from], b = points_[to];
        const auto left = [&](std::uint32_t edge) { return turn(a, b, at(edge)); };

        // Flips renumber edges, so that the edges in the way are remembered by their ends.
        std::deque<std::pair<std::uint32_t, std::uint32_t>> crossing;
        std::uint32_t edge =
            find_around(from, [&](std::uint32_t s) { return left(next(s)) < 0 && left(previous(s)) > 0; });
        if (edge == kNone) return false;
        for (edge = next(edge);;) {
            if (is_fixed(edge) || twin(edge) == kNone) return false;
            crossing.emplace_back(start(edge), start(next(edge)));
            const std::uint32_t apex = previous(twin(edge));
            if (start(apex) == to) break;
            if (left(apex) == 0) return false;
            edge = left(apex) > 0 ? previous(apex) : apex;
        }
        for (; !crossing.empty(); crossing.pop_front()) {
            edge = find_edge(crossing.front().first, crossing.front().second);
            if (can_flip(edge)) edge = flip(edge);
            if (left(edge) * left(next(edge)) < 0) crossing.emplace_back(start(edge), start(next(edge)));
        }
    }
    const std::uint32_t edge = find_edge(from, to);
    edges_[edge].is_fixed = true;
    if (twin(edge) != kNone) edges_[twin(edge)].is_fixed = true;
    return true;
}

}  // namespace navbake::walk
