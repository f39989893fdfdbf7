#include "walk/contours/contours.hpp"

namespace navbake::walk {
namespace {

std::vector<ContourEdge> boundary_of(const RegionSet& ground, std::uint32_t layer) {
    std::vector<ContourEdge> boundary;
    for (const std::uint32_t region : ground.layers[layer].regions) {
        for (ContourEdge edge : ground.regions[region].edges) {
            if (edge.beyond < kCropped) edge.beyond = ground.layer_of[edge.beyond];
            if (edge.beyond != layer) boundary.push_back(edge);
        }
    }
    return boundary;
}

/// A hash table of edges by their first point, with Fibonacci hashing and linear probing.
class EdgesByStart {
public:
    explicit EdgesByStart(std::span<const ContourEdge> boundary)
        : boundary_(boundary),
          shift_(63 - int(std::bit_width(boundary.size()))),
          slots_(std::size_t{1} << (64 - shift_), kNone) {
        for (std::uint32_t index = 0; index < boundary.size(); ++index) {
            std::size_t slot = slot_of(boundary[index].from);
            while (slots_[slot] != kNone) slot = after(slot);
            slots_[slot] = index;
        }
    }

    /// Where two samples touch at a corner, two edges leave it. Turning left stays with the same sample.
    [[nodiscard]] std::uint32_t following(const ContourEdge& edge) const {
        std::uint32_t found = kNone;
        for (std::size_t slot = slot_of(edge.to); slots_[slot] != kNone; slot = after(slot)) {
            const ContourEdge& next = boundary_[slots_[slot]];
            if (next.from != edge.to) continue;
            found = slots_[slot];
            if (turn(edge.from, edge.to, next.to) >= 0) break;
        }
        return found;
    }

private:
    [[nodiscard]] std::size_t slot_of(Point at) const {
        return std::bit_cast<std::uint64_t>(at) * 0x9E3779B97F4A7C15U >> shift_;
    }
    [[nodiscard]] std::size_t after(std::size_t slot) const { return (slot + 1) & (slots_.size() - 1); }

    std::span<const ContourEdge> boundary_;
    int shift_;
    std::vector<std::uint32_t> slots_;
};

bool continues(const ContourEdge& a, const ContourEdge& b) {
    return a.beyond == b.beyond && turn(a.from, a.to, b.to) == 0;
}

}  // namespace

ContourSet::ContourSet(const RegionSet& ground, std::uint32_t layer) {
    const std::vector<ContourEdge> boundary = boundary_of(ground, layer);
    const EdgesByStart starts(boundary);
    std::vector<std::uint8_t> used(boundary.size());
    std::vector<ContourEdge> loop;
    nodes_.reserve(boundary.size() / 2);
    for (std::uint32_t first = 0; first < boundary.size(); ++first) {
        if (used[first] != 0) continue;
        loop.clear();
        for (std::uint32_t index = first; index != kNone && used[index] == 0;
             index = starts.following(boundary[index])) {
            used[index] = 1;
            if (!loop.empty() && continues(loop.back(), boundary[index])) {
                loop.back().to = boundary[index].to;
                loop.back().slopes |= boundary[index].slopes;
            } else {
                loop.push_back(boundary[index]);
            }
        }
        if (loop.size() > 1 && continues(loop.back(), loop[0])) {
            loop[0].from = loop.back().from;
            loop[0].slopes |= loop.back().slopes;
            loop.pop_back();
        }
        // The lowest point of a loop is a corner, and does not depend on where the tiles cut the contour.
        std::rotate(loop.begin(), std::ranges::min_element(loop, {}, &ContourEdge::from), loop.end());
        add_loop(loop);
    }

    IntBox box;
    for (const Node& node : nodes_) box.add(Int3{node.at.x, 0, node.at.z});
    origin_ = {box.lo.x, box.lo.z};
    size_ = {box.size().x / kBucketSamples + 1, box.size().z / kBucketSamples + 1};
    buckets_.assign(std::size_t(size_.x) * size_.z, kNone);
    versions_.resize(nodes_.size());
    entries_.reserve(3 * nodes_.size());
    for (std::uint32_t node = 0; node < size(); ++node) connect(node, nodes_[node].next);
}

/// Leaves out the inner corners of one-sample stairs along walls, which is most of a traced contour. What that cuts off
/// lies within one row of samples, and so cannot meet another edge.
void ContourSet::add_loop(std::span<const ContourEdge> loop) {
    const std::size_t count = loop.size();
    const auto edge = [&](std::size_t index) -> const ContourEdge& {
        return loop[index < count ? index : index - count];
    };
    const auto bend = [](const ContourEdge& in, const ContourEdge& out) { return turn(in.from, in.to, out.to); };
    const auto is_unit = [](const ContourEdge& e) { return dot(e.to - e.from, e.to - e.from) == 1; };

    const std::uint32_t first = size();
    for (std::size_t index = 0; index < count; ++index) {
        const ContourEdge &in = edge(index + count - 1), &out = loop[index];
        const bool is_stair = in.beyond == kWall && out.beyond == kWall && (is_unit(in) || is_unit(out));
        if (is_stair && bend(in, out) > 0 && bend(edge(index + count - 2), in) < 0 && bend(out, edge(index + 1)) < 0)
            continue;
        const bool in_line = size() >= first + 2 && nodes_.back().beyond == kWall &&
                             nodes_[size() - 2].beyond == kWall &&
                             turn(nodes_[size() - 2].at, nodes_.back().at, out.from) == 0;
        if (in_line) nodes_.pop_back();
        nodes_.push_back(
            {.at = out.from, .beyond = out.beyond, .traced_at = out.from, .slopes = in.slopes && out.slopes});
    }
    for (std::uint32_t node = first; node < size(); ++node) {
        nodes_[node].next = nodes_[node].traced_next = node + 1 < size() ? node + 1 : first;
    }
}

void ContourSet::connect(std::uint32_t from, std::uint32_t to) {
    nodes_[from].next = to;
    nodes_[to].previous = from;
    const std::uint32_t version = ++versions_[from];
    const Point a = nodes_[from].at, b = nodes_[to].at;
    any_bucket(a, b, 0, [&](std::uint32_t& first) {
        entries_.push_back({.node = from, .version = version, .next = first, .lo = min(a, b), .hi = max(a, b)});
        first = std::uint32_t(entries_.size() - 1);
        return false;
    });
}

void ContourSet::remove_between(std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t node = nodes_[first].next; node != last; node = std::exchange(nodes_[node].next, kNone)) {
        ++versions_[node];
    }
}

void ContourSet::shortcut(std::uint32_t first, std::uint32_t last) {
    remove_between(first, last);
    connect(first, last);
}

void ContourSet::reroute(std::uint32_t first, std::uint32_t node, Point at, std::uint32_t last) {
    remove_between(first, last);
    nodes_[node].at = at;
    connect(first, node);
    connect(node, last);
}

}  // namespace navbake::walk
