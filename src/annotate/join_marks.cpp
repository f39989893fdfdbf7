#include "annotate/join_marks.hpp"

#include <fmt/format.h>

#include <set>

#include "blob/zones.hpp"
#include "format/joins.hpp"
#include "geometry/box_tree.hpp"
#include "geometry/distance.hpp"
#include "geometry/footprint.hpp"
#include "support/parallel.hpp"
#include "voxel/solids.hpp"

namespace navbake::annotate {
namespace {

/// In metres: a slanted leg is tested in steps of this height.
constexpr double kStepHeight = 0.25;
constexpr int kMostSteps = 256;

struct MarkedJoin {
    Join join;
    blob::Marks marks;
};

class JoinMarker {
public:
    JoinMarker(const blob::Layer& layer, std::span<const blob::AreaVolume> volumes)
        : agent_(layer.agent), is_flying_(layer.kind == LayerKind::fly), volumes_(volumes) {
        std::vector<Box> bounds;
        for (const blob::AreaVolume& volume : volumes) bounds.push_back(volume.bounds);
        tree_ = BoxTree<double>(bounds);
    }

    [[nodiscard]] std::vector<MarkedJoin> split(const Join& join) const {
        if (join.kind == JoinKind::portal) return {{join}};
        const blob::Marks all = marks_of(join);
        const int count = ceil_to_int(2 * distance(join.start_a, join.start_b) / agent_.cell);
        if (all.empty() || count <= 1) return {{join, all}};

        std::vector<MarkedJoin> parts;
        for (int first = 0, i = 0; i < count; ++i) {
            blob::Marks marks = marks_of(format::part_of(join, {double(i) / count, double(i + 1) / count}));
            if (i == 0 || marks != parts.back().marks) {
                first = i;
                parts.push_back({join, std::move(marks)});
            }
            parts.back().join = format::part_of(join, {double(first) / count, double(i + 1) / count});
        }
        return parts;
    }

private:
    /// A game may move the agent in a straight line. A jump may also follow its arc.
    [[nodiscard]] blob::Marks marks_of(const Join& join) const {
        blob::Marks marks;
        const std::array start{join.start_a, join.start_b}, end{join.end_a, join.end_b};
        if (is_flying_) {
            add_flight(join.start_a, join.end_a, marks);
            return marks;
        }
        add_leg(start, end, marks);
        if (join.kind == JoinKind::authored) return marks;
        const format::Arc a = format::arc_of(join.kind, start[0], end[0], agent_);
        const format::Arc b = format::arc_of(join.kind, start[1], end[1], agent_);
        for (std::size_t i = 1; i < a.size(); ++i) add_leg({a[i - 1], b[i - 1]}, {a[i], b[i]}, marks);
        return marks;
    }

    /// `gap(triangle)` is how far the agent's position stays from one, and `inner` is a point that it passes.
    template <class Gap>
    void add_marks(const Box& range, Vec3 inner, Gap&& gap, blob::Marks& marks) const {
        tree_.for_each(range, [&](std::uint32_t index) {
            const std::vector<Triangle>& triangles = volumes_[index].triangles;
            double least = kHuge;
            for (const Triangle& triangle : triangles) {
                if (bounds_of(triangle).touches(range)) least = std::min(least, gap(triangle));
            }
            const bool is_inside = least < tolerance::kTransform || voxel::inside_shell(triangles, {&inner, 1})[0];
            if (is_inside || least < agent_.radius) blob::add_mark(marks, {index, is_inside});
        });
    }

    void add_flight(Vec3 from, Vec3 to, blob::Marks& marks) const {
        const auto gap = [&](const Triangle& triangle) { return segment_distance(from, to, triangle); };
        add_marks(Box{min(from, to), max(from, to)}.grown(agent_.radius), from, gap, marks);
    }

    /// The feet move from one stretch to another.
    void add_leg(std::array<Vec3, 2> from, std::array<Vec3, 2> to, blob::Marks& marks) const {
        const int steps = std::clamp(ceil_to_int(std::abs(to[0].y - from[0].y) / kStepHeight), 1, kMostSteps);
        for (int step = 0; step < steps; ++step) {
            const auto at = [&](int side, int done) { return lerp(from[side], to[side], double(done) / steps); };
            const Polygon feet(std::array{at(0, step), at(1, step), at(1, step + 1), at(0, step + 1)});
            // The surface is up to a centimetre below a level floor, where a volume of the storey below may end.
            Box body = feet.bounds().grown(agent_.radius);
            body.lo.y = feet.bounds().lo.y + agent_.cell_height / 10;
            body.hi.y = feet.bounds().hi.y + agent_.height - agent_.cell_height / 10;
            const auto gap = [&](const Triangle& triangle) {
                const Polygon part = between_heights(triangle, body.lo.y, body.hi.y);
                return part.empty() ? kHuge : footprint_distance(feet, part);
            };
            add_marks(body, feet.centre() + Vec3{0, agent_.height / 2, 0}, gap, marks);
        }
    }

    Agent agent_;
    bool is_flying_;
    std::span<const blob::AreaVolume> volumes_;
    BoxTree<double> tree_;
};

}  // namespace

void mark_joins(blob::Layer& layer, std::span<const blob::AreaVolume> volumes) {
    if (volumes.empty()) return;
    const JoinMarker marker(layer, volumes);
    const auto marked = parallel_map(layer.joins.size(), [&](std::size_t i) { return marker.split(layer.joins[i]); });
    layer.joins.clear();
    layer.join_marks.clear();
    for (const std::vector<MarkedJoin>& parts : marked) {
        for (const auto& [join, marks] : parts) {
            layer.joins.push_back(join);
            layer.join_marks.push_back(marks);
        }
    }
}

Warnings unused_volumes(const blob::Model& model) {
    std::set<std::string_view> known;
    const auto add = [&](const blob::Marks& marks) {
        for (const VolumeMark mark : marks) known.insert(model.volumes[mark.volume].name);
    };
    for (const blob::Layer& layer : model.layers) {
        for (const auto& [id, marks] : layer.marks) add(marks);
        std::ranges::for_each(layer.join_marks, add);
    }
    Warnings warnings;
    for (const blob::AreaVolume& volume : model.volumes) {
        if (!known.insert(volume.name).second) continue;
        warnings.push_back({fmt::format("the volume {} marks nothing, since no agent can come near it; move it over "
                                        "open floor or into free space",
                                        volume.name),
                            volume.bounds.centre()});
    }
    return warnings;
}

}  // namespace navbake::annotate
