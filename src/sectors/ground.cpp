// Packs the parts of polygons into sectors, and finds their neighbours again. x and z are in steps, and y in metres.

#include <unordered_map>
#include "geometry/components.hpp"
#include "geometry/distance.hpp"
#include "sectors/polygons.hpp"
#include "support/parallel.hpp"

namespace navbake::sectors {
namespace {

/// In steps: how far apart rounding can leave the two sides of an edge that was cut several times.
constexpr double kWidestCrack = 3;
/// Parts go to frames by their lowest points, in bins of this many steps. The rest of a lattice holds their extent.
constexpr double kHeightBin = 32000;

struct OpenEdge {
    Vec3 from, to;
    /// `corner` and `next_corner` count through all the parts of the sector.
    std::uint32_t part, corner, next_corner;

    [[nodiscard]] std::array<double, 4> key() const { return {from.x, from.z, to.x, to.z}; }
    [[nodiscard]] std::array<double, 4> reversed_key() const { return {to.x, to.z, from.x, from.z}; }
    [[nodiscard]] Vec3 nearest(Vec3 p) const { return lerp(from, to, closest_fraction(flat(from), flat(to), flat(p))); }
};

class SectorPacker {
public:
    SectorPacker(const format::Layer& whole, const GroundLattice& lattice, std::span<PolygonPart* const> parts)
        : whole_(whole), lattice_(lattice), parts_(parts), storey_(whole.agent.height / 2) {
        double lowest = kHuge;
        for (const PolygonPart* part : parts) lowest = std::min(lowest, part->bounds.lo.y);
        for (std::uint32_t index = 0; index < parts.size(); ++index) {
            const int bin = floor_to_int((parts[index]->bounds.lo.y - lowest) / lattice.height_step / kHeightBin);
            groups_[{parts[index]->tile, bin}].push_back(index);
            first_corners_.push_back(std::uint32_t(corners_.size()));
            for (const Corner& corner : parts[index]->outline) corners_.push_back(corner.at);
        }
        frame_of_.resize(parts.size());
        RegionId next = 0;
        for (const auto& [key, group] : groups_) {
            for (const std::uint32_t index : group) {
                parts[index]->fragment.region = next++;
                frame_of_[index] = group.front();
            }
        }
        beyond_.assign(corners_.size(), kNoRegion);
        same_corners_ = Components(corners_.size());
    }

    blob::Layer pack() {
        add_portals(link_equal_edges());
        for (const auto& [key, group] : groups_) add_frame(group);
        return std::move(layer_);
    }

private:
    [[nodiscard]] RegionId region_of(const OpenEdge& edge) const { return parts_[edge.part]->fragment.region; }

    [[nodiscard]] std::vector<OpenEdge> open_edges() const {
        std::vector<OpenEdge> edges;
        for (std::uint32_t part = 0; part < parts_.size(); ++part) {
            const Outline& outline = parts_[part]->outline;
            for (std::uint32_t i = 0; i < outline.size(); ++i) {
                const std::uint32_t next = (i + 1) % outline.size(), first = first_corners_[part];
                if (outline[i].is_open)
                    edges.push_back({outline[i].at, outline[next].at, part, first + i, first + next});
            }
        }
        return edges;
    }

    /// Links the parts of one frame that share an edge. Returns the open edges that are left.
    std::vector<OpenEdge> link_equal_edges() {
        std::vector<OpenEdge> edges = open_edges();
        std::ranges::stable_sort(edges, {}, &OpenEdge::key);
        for (const OpenEdge& edge : edges) {
            const auto rise_to = [&](const OpenEdge& other) { return std::abs(other.to.y - edge.from.y); };
            const std::span<const OpenEdge> facing(
                std::ranges::lower_bound(edges, edge.reversed_key(), {}, &OpenEdge::key),
                std::ranges::upper_bound(edges, edge.reversed_key(), {}, &OpenEdge::key));
            if (facing.empty() || beyond_[edge.corner] != kNoRegion) continue;
            const OpenEdge& other = *std::ranges::min_element(facing, {}, rise_to);
            const bool is_free = beyond_[other.corner] == kNoRegion;
            if (!is_free || rise_to(other) > storey_ || frame_of_[edge.part] != frame_of_[other.part]) continue;
            beyond_[edge.corner] = region_of(other);
            beyond_[other.corner] = region_of(edge);
            same_corners_.join(edge.corner, other.next_corner);
            same_corners_.join(edge.next_corner, other.corner);
        }
        std::erase_if(edges, [&](const OpenEdge& edge) { return beyond_[edge.corner] != kNoRegion; });
        return edges;
    }

    /// Joins the edges that run along each other, but are in different frames or were rounded apart.
    void add_portals(std::span<const OpenEdge> edges) {
        std::vector<Box> bounds;
        for (const OpenEdge& edge : edges)
            bounds.push_back({flat(min(edge.from, edge.to)), flat(max(edge.from, edge.to))});
        const BoxTree<double> tree(bounds);
        for (std::uint32_t index = 0; index < edges.size(); ++index) {
            tree.for_each(bounds[index].grown(kWidestCrack), [&](std::uint32_t other) {
                if (other > index && edges[other].part != edges[index].part) add_portal(edges[index], edges[other]);
            });
        }
    }

    void add_portal(const OpenEdge& edge, const OpenEdge& other) {
        const Vec3 right = edge.nearest(other.to), left = edge.nearest(other.from);
        const Vec3 far_left = other.nearest(right), far_right = other.nearest(left);
        const auto is_forward = [](const OpenEdge& along, Vec3 from, Vec3 to) {
            return dot(flat(to - from), normalized(flat(along.to - along.from))) >= 1;
        };
        const bool overlaps = is_forward(edge, right, left) && is_forward(other, far_right, far_left);
        const double crack = std::max(flat_distance(right, far_left), flat_distance(left, far_right));
        if (!overlaps || crack > kWidestCrack || std::abs(right.y - far_left.y) > storey_) return;
        const auto add = [&](const OpenEdge& from, const OpenEdge& to, Vec3 a, Vec3 b) {
            a = lattice_.to_metres(a);
            b = lattice_.to_metres(b);
            layer_.joins.push_back({region_of(from), region_of(to), a, b, a, b, JoinKind::portal});
        };
        add(edge, other, right, left);
        add(other, edge, far_right, far_left);
    }

    void add_frame(std::span<const std::uint32_t> group) {
        Box bounds;
        for (const std::uint32_t index : group) bounds.add(parts_[index]->bounds);
        double rise = lattice_.height_step;
        while (bounds.size().y / rise >= kLatticeMax - 2) rise *= 2;
        const Vec3 origin{bounds.lo.x, std::floor(bounds.lo.y / rise) * rise, bounds.lo.z};
        const auto on_lattice = [&](Vec3 p) {
            return Int3{round_to_int(p.x - origin.x), round_to_int((p.y - origin.y) / rise),
                        round_to_int(p.z - origin.z)};
        };

        blob::Piece piece;
        std::unordered_map<std::uint32_t, std::uint32_t> vertex_of;
        const RegionId first = parts_[group.front()]->fragment.region;
        for (const std::uint32_t index : group) {
            const PolygonPart& part = *parts_[index];
            for (std::uint32_t i = 0; i < part.outline.size(); ++i) {
                const std::uint32_t corner = first_corners_[index] + i;
                const auto [entry, is_new] = vertex_of.try_emplace(same_corners_.root(corner), piece.vertices.size());
                if (is_new) piece.vertices.push_back(on_lattice(corners_[entry->first]));
                piece.corners.items.push_back(entry->second);
                piece.links.items.push_back(beyond_[corner] == kNoRegion ? kNoRegion : beyond_[corner] - first);
            }
            for (const DetailPoint& point : part.detail_points) {
                const Int3 at = on_lattice(point.at);
                piece.detail_points.items.push_back(point.edge < 0 ? at
                                                                   : Int3{kOnEdge + point.edge, at.y, point.fraction});
            }
            piece.corners.close();
            piece.links.close();
            piece.detail_points.close();
            piece.detail_triangles.add(part.detail_triangles);
            const format::Region source = whole_.region(part.source);
            piece.normals.push_back(source.piece().normal(source.index));
            piece.areas.push_back(source.area());
        }
        const Transform scaling = Transform::scaling({lattice_.step, rise, lattice_.step});
        layer_.frames.push_back(
            {Transform::translation(lattice_.to_metres(origin)) * scaling, std::uint32_t(layer_.pieces.size())});
        layer_.pieces.push_back(std::move(piece));
        layer_.bounds.add(Box{lattice_.to_metres(bounds.lo), lattice_.to_metres(bounds.hi)});
    }

    const format::Layer& whole_;
    const GroundLattice& lattice_;
    std::span<PolygonPart* const> parts_;
    /// Edges that coincide from above are one edge if their heights differ by less than this many metres.
    double storey_;

    /// The parts of each frame, by tile and height.
    std::map<std::pair<Square, int>, std::vector<std::uint32_t>> groups_;
    /// For each part: the first part of its frame, and its first corner.
    std::vector<std::uint32_t> frame_of_, first_corners_;
    std::vector<Vec3> corners_;
    /// The region beyond the edge that starts at each corner.
    std::vector<RegionId> beyond_;
    Components same_corners_{0};
    blob::Layer layer_;
};

}  // namespace

CutLayer cut_ground(const format::Layer& whole, double size) {
    const GroundLattice lattice(whole, size);
    auto parts =
        parallel_map(whole.id_count, [&](std::size_t id) { return cut_polygon(whole, RegionId(id), lattice); });

    std::map<Square, std::vector<PolygonPart*>> by_square;
    for (std::vector<PolygonPart>& of_polygon : parts) {
        for (PolygonPart& part : of_polygon) by_square[part.fragment.square].push_back(&part);
    }
    const std::vector<std::pair<Square, std::vector<PolygonPart*>>> squares(by_square.begin(), by_square.end());
    std::vector<blob::Layer> layers = parallel_map(
        squares.size(), [&](std::size_t i) { return SectorPacker(whole, lattice, squares[i].second).pack(); });

    CutLayer cut;
    for (std::size_t i = 0; i < squares.size(); ++i) cut.sectors[squares[i].first].layer = std::move(layers[i]);
    for (const std::vector<PolygonPart>& of_polygon : parts) {
        for (const PolygonPart& part : of_polygon) cut.fragments.items.push_back(part.fragment);
        cut.fragments.close();
    }
    return cut;
}

}  // namespace navbake::sectors
