#pragma once

#include "walk/slabs.hpp"

namespace navbake::walk {

/// The rim of a slab: closed loops with the slab on their left. Loops may touch at corners, but never cross.
class Outline {
public:
    /// A corner, and the edge that leaves it.
    struct Node {
        Point at;
        std::uint32_t previous = kNone, next = kNone;
        /// A slab, `kWall` or `kCropped`.
        std::uint32_t beyond = kWall;
        /// The loop as it was traced, against which simplifying is measured.
        Point traced_at;
        std::uint32_t traced_next = kNone;

        [[nodiscard]] bool is_removed() const { return next == kNone; }
    };

    Outline() = default;
    Outline(const Ground& ground, std::uint32_t slab);

    /// Removed nodes keep their places. Those of a loop follow one another.
    [[nodiscard]] std::uint32_t size() const { return std::uint32_t(nodes_.size()); }
    const Node& operator[](std::uint32_t node) const { return nodes_[node]; }

    /// Replaces the corners between `first` and `last` with none.
    void shortcut(std::uint32_t first, std::uint32_t last);
    /// Replaces them with one at `at`, which takes the place of `node`. That must have been traced between the two.
    void reroute(std::uint32_t first, std::uint32_t node, Point at, std::uint32_t last);

    /// Whether `test` holds for a node whose edge may come within `margin` of the segment. Nodes can repeat.
    template <class Test>
    [[nodiscard]] bool any_near(Point a, Point b, double margin, Test&& test) {
        const int extra = int(margin) + 1;
        const Point lo = min(a, b) - Point{extra, extra}, hi = max(a, b) + Point{extra, extra};
        const auto is_near = [&](const Listing& listing) {
            return ((listing.hi.x - lo.x) | (listing.hi.z - lo.z) | (hi.x - listing.lo.x) | (hi.z - listing.lo.z)) >= 0;
        };
        return any_bucket(a, b, margin, [&](std::uint32_t& first) {
            for (std::uint32_t* link = &first; *link != kNone;) {
                Listing& listing = listings_[*link];
                if (listing.version != versions_[listing.node]) {
                    *link = listing.next;
                } else if (is_near(listing) && test(listing.node)) {
                    return true;
                } else {
                    link = &listing.next;
                }
            }
            return false;
        });
    }

private:
    static constexpr int kBucketDots = 32;

    /// An edge in a bucket. It lapses when its node's version moves on.
    struct Listing {
        std::uint32_t node, version, next;
        Point lo, hi;
    };

    template <class Test>
    bool any_bucket(Point a, Point b, double margin, Test&& test) {
        a = a - origin_;
        b = b - origin_;
        if (a.x > b.x) std::swap(a, b);
        const auto bucket = [](double dots, int count) { return std::clamp(int(dots) / kBucketDots, 0, count - 1); };
        const int first = bucket(a.x - margin, size_.x), last = bucket(b.x + margin, size_.x);
        for (int x = first; x <= last; ++x) {
            double z0 = a.z, z1 = b.z;
            if (last - first > 1 && a.x != b.x) {
                const double slope = double(b.z - a.z) / (b.x - a.x);
                z0 = a.z + slope * (std::clamp<double>(x * kBucketDots - margin, a.x, b.x) - a.x);
                z1 = a.z + slope * (std::clamp<double>((x + 1) * kBucketDots + margin, a.x, b.x) - a.x);
            }
            const int last_z = bucket(std::max(z0, z1) + margin, size_.z);
            for (int z = bucket(std::min(z0, z1) - margin, size_.z); z <= last_z; ++z) {
                if (test(buckets_[x * size_.z + z])) return true;
            }
        }
        return false;
    }

    void add_loop(std::span<const Edge> loop);
    void remove_between(std::uint32_t first, std::uint32_t last);
    void connect(std::uint32_t from, std::uint32_t to);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> versions_;
    Point origin_, size_;
    std::vector<std::uint32_t> buckets_;
    std::vector<Listing> listings_;
};

/// Straightens the borders that slabs share, the same way on both sides. `outlines` has one for each slab.
void straighten_borders(std::span<Outline> outlines);

/// Straightens walls, inwards only. A passage keeps at least a third of its width.
void straighten_walls(Outline& outline, const Gait& gait);

}  // namespace navbake::walk
