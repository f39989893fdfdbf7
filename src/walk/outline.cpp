#include "walk/outline.hpp"

namespace navbake::walk {
namespace {

std::vector<Edge> rim_of(const Ground& ground, std::uint32_t slab) {
    std::vector<Edge> rim;
    for (const std::uint32_t patch : ground.slabs[slab].patches) {
        for (Edge edge : ground.patches[patch].edges) {
            if (edge.beyond < kCropped) edge.beyond = ground.slab_of[edge.beyond];
            if (edge.beyond != slab) rim.push_back(edge);
        }
    }
    std::sort(rim.begin(), rim.end(),
              [](const Edge& a, const Edge& b) { return std::tie(a.from, a.to) < std::tie(b.from, b.to); });
    return rim;
}

/// Where two dots touch at a corner, two edges leave it. Turning left stays with the same dot.
std::size_t following(std::span<const Edge> rim, std::size_t index) {
    // Most edges are short, so that the next is near in the sorted rim.
    const Edge& edge = rim[index];
    std::size_t lo = index, hi = index + 1;
    for (std::size_t step = 4; lo > 0 && rim[lo].from >= edge.to; step *= 4) lo -= std::min(lo, step);
    for (std::size_t step = 4; hi < rim.size() && rim[hi].from < edge.to; step *= 4)
        hi = std::min(hi + step, rim.size());
    auto next = std::partition_point(rim.begin() + std::ptrdiff_t(lo), rim.begin() + std::ptrdiff_t(hi),
                                     [&](const Edge& e) { return e.from < edge.to; });
    if (next + 1 < rim.end() && next[1].from == edge.to && turn(edge.from, edge.to, next[1].to) > 0) ++next;
    return next - rim.begin();
}

bool continues(const Edge& a, const Edge& b) { return a.beyond == b.beyond && turn(a.from, a.to, b.to) == 0; }

}  // namespace

Outline::Outline(const Ground& ground, std::uint32_t slab) {
    const std::vector<Edge> rim = rim_of(ground, slab);
    std::vector<bool> used(rim.size());
    std::vector<Edge> loop;
    for (std::size_t first = 0; first < rim.size(); ++first) {
        // The lowest point of a loop is a corner, so that its first and last edges never need joining.
        loop.clear();
        for (std::size_t index = first; index < rim.size() && !used[index]; index = following(rim, index)) {
            used[index] = true;
            if (!loop.empty() && continues(loop.back(), rim[index])) {
                loop.back().to = rim[index].to;
            } else {
                loop.push_back(rim[index]);
            }
        }
        if (!loop.empty()) add_loop(loop);
    }

    IntBox box;
    for (const Node& node : nodes_) box.add(Int3{node.at.x, 0, node.at.z});
    origin_ = {box.lo.x, box.lo.z};
    size_ = {box.size().x / kBucketDots + 1, box.size().z / kBucketDots + 1};
    buckets_.assign(std::size_t(size_.x) * size_.z, kNone);
    versions_.resize(nodes_.size());
    for (std::uint32_t node = 0; node < size(); ++node) connect(node, nodes_[node].next);
}

/// Leaves out the inner corners of one-dot stairs along walls, which is most of a traced rim. What that cuts off lies
/// within one row of dots, and so cannot meet another edge.
void Outline::add_loop(std::span<const Edge> loop) {
    const std::size_t count = loop.size();
    const auto edge = [&](std::size_t index) -> const Edge& { return loop[index % count]; };
    const auto bend_after = [&](std::size_t index) {
        return turn(edge(index).from, edge(index).to, edge(index + 1).to);
    };
    const auto is_unit = [](const Edge& e) { return dot(e.to - e.from, e.to - e.from) == 1; };

    const std::uint32_t first = size();
    for (std::size_t index = count; index < 2 * count; ++index) {
        const Edge &in = edge(index - 1), &out = edge(index);
        if (in.beyond == kWall && out.beyond == kWall && (is_unit(in) || is_unit(out)) && bend_after(index - 1) > 0 &&
            bend_after(index - 2) < 0 && bend_after(index) < 0) {
            continue;
        }
        const bool in_line = size() >= first + 2 && nodes_.back().beyond == kWall &&
                             nodes_[size() - 2].beyond == kWall &&
                             turn(nodes_[size() - 2].at, nodes_.back().at, out.from) == 0;
        if (in_line) nodes_.pop_back();
        nodes_.push_back({.at = out.from, .beyond = out.beyond, .traced_at = out.from});
    }
    for (std::uint32_t node = first; node < size(); ++node) {
        nodes_[node].next = nodes_[node].traced_next = node + 1 < size() ? node + 1 : first;
    }
}

void Outline::connect(std::uint32_t from, std::uint32_t to) {
    nodes_[from].next = to, nodes_[to].previous = from;
    const std::uint32_t version = ++versions_[from];
    any_bucket(nodes_[from].at, nodes_[to].at, 0, [&](std::uint32_t& first) {
        listings_.push_back({from, version, first});
        first = std::uint32_t(listings_.size() - 1);
        return false;
    });
}

void Outline::remove_between(std::uint32_t first, std::uint32_t last) {
    for (std::uint32_t node = nodes_[first].next; node != last; node = std::exchange(nodes_[node].next, kNone)) {
        ++versions_[node];
    }
}

void Outline::shortcut(std::uint32_t first, std::uint32_t last) {
    remove_between(first, last);
    connect(first, last);
}

void Outline::reroute(std::uint32_t first, std::uint32_t node, Point at, std::uint32_t last) {
    remove_between(first, last);
    nodes_[node].at = at;
    connect(first, node);
    connect(node, last);
}

}  // namespace navbake::walk
