#pragma once
// Traces the contours of layer regions, and simplifies them.

#include "walk/regions/layer_regions.hpp"

namespace navbake::walk {

/// The contours of a layer: closed loops with the layer on their left. Loops may touch at corners, but never cross.
class ContourSet {
public:
    /// A corner, and the edge that leaves it.
    struct Node {
        Point at;
        std::uint32_t previous = kNone, next = kNone;
        /// A layer, `kWall` or `kCropped`.
        std::uint32_t beyond = kWall;
        /// The loop as it was traced, against which simplifying is measured.
        Point traced_at;
        std::uint32_t traced_next = kNone;
        /// Whether the floor slopes at the corner.
        bool slopes = false;

        [[nodiscard]] bool is_removed() const { return next == kNone; }
    };

    ContourSet() = default;
    ContourSet(const RegionSet& ground, std::uint32_t layer);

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
        const auto is_near = [&](const BucketEntry& entry) {
            return ((entry.hi.x - lo.x) | (entry.hi.z - lo.z) | (hi.x - entry.lo.x) | (hi.z - entry.lo.z)) >= 0;
        };
        return any_bucket(a, b, margin, [&](std::uint32_t& first) {
            for (std::uint32_t* link = &first; *link != kNone;) {
                BucketEntry& entry = entries_[*link];
                if (entry.version != versions_[entry.node]) {
                    *link = entry.next;
                } else if (is_near(entry) && test(entry.node)) {
                    return true;
                } else {
                    link = &entry.next;
                }
            }
            return false;
        });
    }

private:
    static constexpr int kBucketSamples = 32;

    /// An edge in a bucket. It is stale once its node has a later version.
    struct BucketEntry {
        std::uint32_t node, version, next;
        Point lo, hi;
    };

    template <class Test>
    bool any_bucket(Point a, Point b, double margin, Test&& test) {
        a = a - origin_;
        b = b - origin_;
        if (a.x > b.x) std::swap(a, b);
        const auto bucket = [](double samples, int count) {
            return std::clamp(int(samples) / kBucketSamples, 0, count - 1);
        };
        const int first = bucket(a.x - margin, size_.x), last = bucket(b.x + margin, size_.x);
        for (int x = first; x <= last; ++x) {
            double z0 = a.z, z1 = b.z;
            if (last - first > 1 && a.x != b.x) {
                const double slope = double(b.z - a.z) / (b.x - a.x);
                z0 = a.z + slope * (std::clamp<double>(x * kBucketSamples - margin, a.x, b.x) - a.x);
                z1 = a.z + slope * (std::clamp<double>((x + 1) * kBucketSamples + margin, a.x, b.x) - a.x);
            }
            const int last_z = bucket(std::max(z0, z1) + margin, size_.z);
            for (int z = bucket(std::min(z0, z1) - margin, size_.z); z <= last_z; ++z) {
                if (test(buckets_[x * size_.z + z])) return true;
            }
        }
        return false;
    }

    void add_loop(std::span<const ContourEdge> loop);
    void remove_between(std::uint32_t first, std::uint32_t last);
    void connect(std::uint32_t from, std::uint32_t to);

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> versions_;
    Point origin_, size_;
    std::vector<std::uint32_t> buckets_;
    std::vector<BucketEntry> entries_;
};

/// The contours of each layer. Portals, the borders that layers share, are simplified, the same on both sides.
[[nodiscard]] std::vector<ContourSet> build_contours(const RegionSet& ground);

/// Walls move inwards only, and a passage keeps at least a third of its width.
void simplify_walls(ContourSet& contours, const GridSettings& grid);

}  // namespace navbake::walk
