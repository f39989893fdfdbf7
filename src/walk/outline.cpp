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
    return rim;
}

/// Finds the edges of a rim by where they start.
class Starts {
public:
    explicit Starts(std::span<const Edge> rim)
        : rim_(rim), shift_(63 - int(std::bit_width(rim.size()))), slots_(std::size_t{1} << (64 - shift_), kNone) {
        for (std::uint32_t index = 0; index < rim.size(); ++index) {
            std::size_t slot = slot_of(rim[index].from);
            while (slots_[slot] != kNone) slot = after(slot);
            slots_[slot] = index;
        }
    }

    /// Where two dots touch at a corner, two edges leave it. Turning left stays with the same dot.
    [[nodiscard]] std::uint32_t following(const Edge& edge) const {
        std::uint32_t found = kNone;
        for (std::size_t slot = slot_of(edge.to); slots_[slot] != kNone; slot = after(slot)) {
            const Edge& next = rim_[slots_[slot]];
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

    std::span<const Edge> rim_;
    int shift_;
    std::vector<std::uint32_t> slots_;
};

bool continues(const Edge& a, const Edge& b) { return a.beyond == b.beyond && turn(a.from, a.to, b.to) == 0; }

}  // namespace

Outline::Outline(const Ground& ground, std::uint32_t slab) {
    const std::vector<Edge> rim = rim_of(ground, slab);
    const Starts starts(rim);
    std::vector<std::uint8_t> used(rim.size());
    std::vector<Edge> loop;
    nodes_.reserve(rim.size() / 2);
    for (std::uint32_t first = 0; first < rim.size(); ++first) {
        if (used[first] != 0) continue;
        loop.clear();
        for (std::uint32_t index = first; index != kNone && used[index] == 0; index = starts.following(rim[index])) {
            used[index] = 1;
            if (!loop.empty() && continues(loop.back(), rim[index])) {
                loop.back().to = rim[index].to;
            } else {
                loop.push_back(rim[index]);
            }
        }
        if (loop.size() > 1 && continues(loop.back(), loop[0])) {
            loop[0].from = loop.back().from;
            loop.pop_back();
        }
        // The lowest point of a loop is a corner, and does not depend on where the tiles cut the rim.
        std::rotate(loop.begin(), std::ranges::min_element(loop, {}, &Edge::from), loop.end());
        add_loop(loop);
    }

    IntBox box;
    for (const Node& node : nodes_) box.add(Int3{node.at.x, 0, node.at.z});
    origin_ = {box.lo.x, box.lo.z};
    size_ = {box.size().x / kBucketDots + 1, box.size().z / kBucketDots + 1};
    buckets_.assign(std::size_t(size_.x) * size_.z, kNone);
    versions_.resize(nodes_.size());
    listings_.reserve(3 * nodes_.size());
    for (std::uint32_t node = 0; node < size(); ++node) connect(node, nodes_[node].next);
}

/// Leaves out the inner corners of one-dot stairs along walls, which is most of a traced rim. What that cuts off lies
/// within one row of dots, and so cannot meet another edge.
void Outline::add_loop(std::span<const Edge> loop) {
    const std::size_t count = loop.size();
    const auto edge = [&](std::size_t index) -> const Edge& { return loop[index < count ? index : index - count]; };
    const auto bend = [](const Edge& in, const Edge& out) { return turn(in.from, in.to, out.to); };
    const auto is_unit = [](const Edge& e) { return dot(e.to - e.from, e.to - e.from) == 1; };

    const std::uint32_t first = size();
    for (std::size_t index = 0; index < count; ++index) {
        const Edge &in = edge(index + count - 1), &out = loop[index];
        if (in.beyond == kWall && out.beyond == kWall && (is_unit(in) || is_unit(out)) && bend(in, out) > 0 &&
            bend(edge(index + count - 2), in) < 0 && bend(out, edge(index + 1)) < 0) {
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
    nodes_[from].next = to;
    nodes_[to].previous = from;
    const std::uint32_t version = ++versions_[from];
    const Point a = nodes_[from].at, b = nodes_[to].at;
    any_bucket(a, b, 0, [&](std::uint32_t& first) {
        listings_.push_back({from, version, first, min(a, b), max(a, b)});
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
