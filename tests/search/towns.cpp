#include "search/towns.hpp"

#include "blob/write.hpp"

namespace navbake::test {
namespace {

/// The first four are in the order of a square's edges.
constexpr std::array<Int3, 6> kSides{{{-1, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}}};
constexpr std::array<Int3, 4> kCorners{{{0, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}}};

template <class Visit>
void for_each_square(const IntBox& box, Visit&& visit) {
    for (int z = box.lo.z; z < box.hi.z; ++z) {
        for (int x = box.lo.x; x < box.hi.x; ++x) {
            for (int y = box.lo.y; y < box.hi.y; ++y) visit(Int3{x, y, z});
        }
    }
}

}  // namespace

Town::Town(LayerKind kind, int side, std::uint32_t seed)
    : kind_(kind),
      size_{side, kind == LayerKind::fly ? kStoreys : 1, side},
      types_(std::size_t(side) * side * size_.y) {
    Random random(seed);
    const auto between = [&](int low, int high) { return low + random.below(high - low); };
    for (int block = 0; block < side * side / 250; ++block) {
        const Int3 corner{between(0, side), 0, between(0, side)};
        Int3 extent{between(2, 12), between(1, 2 * kStoreys), between(2, 12)};
        if (block % 8 == 0)
            extent = block % 16 == 0 ? Int3{between(20, 60), kStoreys, 1} : Int3{1, kStoreys, between(20, 60)};
        fill({corner, corner + extent}, block % 8 == 1 ? kWater : kSolid);
    }

    const int half = side / 2;
    fill({{0, 0, half - 1}, {side, kStoreys, half + 2}}, 0);
    fill({{half, 0, 0}, {half + 1, kStoreys, side}}, kSolid);
    fill({{half, 0, half - 1}, {half + 1, kStoreys, half + 2}}, kGate);
    fill({{}, {kYard + 4, kStoreys, half}}, 0);
    fill({{}, {kYard + 1, kStoreys, kYard + 1}}, kSolid);
    fill({{}, {kYard, kStoreys, kYard}}, 0);
    find_streets({0, 0, half});
}

std::uint8_t Town::type_at(Int3 at) const {
    return IntBox{{}, size_ - Int3::all(1)}.contains(at) ? types_[index_of(at)] : kSolid;
}

Vec3 Town::middle(Int3 at) const { return to_vec(at) + Vec3{0.5, kind_ == LayerKind::fly ? 0.5 : 0, 0.5}; }

void Town::fill(const IntBox& box, std::uint8_t type) {
    for_each_square(intersection(box, IntBox{{}, size_}), [&](Int3 at) { types_[index_of(at)] = type; });
}

void Town::find_streets(Int3 from) {
    std::vector<bool> is_found(types_.size());
    streets_ = {from};
    for (std::size_t done = 0; done < streets_.size(); ++done) {
        for (const Int3 side : kSides) {
            const Int3 next = streets_[done] + side;
            if (type_at(next) == kSolid || is_found[index_of(next)]) continue;
            is_found[index_of(next)] = true;
            streets_.push_back(next);
        }
    }
    std::erase_if(streets_, [&](Int3 at) { return type_at(at) == kGate; });
}

Vec3 Town::street_point(Random& random) const { return middle(streets_[random.below(int(streets_.size()))]); }

bool Town::is_free(Vec3 p) const {
    const Box near = Box{p, p}.grown(1e-3);
    for (int corner = 0; corner < 8; ++corner) {
        if (type_at(floor_to_int(near.corner(corner))) != kSolid) return true;
    }
    return false;
}

void Town::add_region(Int3 at, const std::vector<RegionId>& ids, blob::Piece& piece) const {
    const auto id_at = [&](Int3 other) { return type_at(other) == kSolid ? kNoRegion : ids[index_of(other)]; };
    for (std::size_t side = 0; side < (kind_ == LayerKind::fly ? 6 : 4); ++side) {
        const RegionId next = id_at(at + kSides[side]);
        if (next != kNoRegion || kind_ == LayerKind::walk) piece.links.items.push_back(next);
        if (kind_ != LayerKind::graph) continue;
        const Int3 across = at + kSides[(side + 1) % 4];
        const RegionId diagonal = id_at(across + kSides[side]);
        if (next != kNoRegion && id_at(across) != kNoRegion && diagonal != kNoRegion)
            piece.links.items.push_back(diagonal);
    }
    piece.links.close();
    piece.areas.push_back(type_at(at));

    if (kind_ == LayerKind::fly) piece.boxes.push_back({at, at + Int3::all(1)});
    if (kind_ == LayerKind::graph) piece.vertices.push_back(at);
    if (kind_ != LayerKind::walk) return;
    for (const Int3 corner : kCorners)
        piece.corners.items.push_back((at.z + corner.z) * (size_.x + 1) + at.x + corner.x);
    piece.corners.close();
}

blob::File Town::baked() const {
    std::vector<RegionId> ids;
    ids.reserve(types_.size());
    RegionId count = 0;
    for (const std::uint8_t type : types_) ids.push_back(type == kSolid ? kNoRegion : count++);

    blob::Piece piece;
    if (kind_ == LayerKind::walk)
        for_each_square({{}, size_ + Int3{1, 0, 1}}, [&](Int3 at) { piece.vertices.push_back(at); });
    for_each_square({{}, size_}, [&](Int3 at) {
        if (type_at(at) != kSolid) add_region(at, ids, piece);
    });

    const Int3 outside{kYard + 1, 0, kYard / 2}, inside{kYard - 1, 0, kYard / 2};
    const Join chute{.from = ids[index_of(outside)],
                     .to = ids[index_of(inside)],
                     .start_a = middle(outside),
                     .start_b = middle(outside),
                     .end_a = middle(inside),
                     .end_b = middle(inside),
                     .kind = JoinKind::authored,
                     .name = 1};
    blob::Model model{.areas = {{"default"}, {"water"}, {"gate"}}};
    model.layers.push_back({.name = name_of(kind_),
                            .kind = kind_,
                            .bounds = to_box({{}, size_}),
                            .pieces = {std::move(piece)},
                            .frames = {{Transform::translation(kind_ == LayerKind::graph ? middle({}) : Vec3{})}},
                            .joins = {chute},
                            .link_names = {"chute"},
                            .spacing = kind_ == LayerKind::graph ? 1.0 : 0.0});
    return blob::File::of(blob::write(model));
}

}  // namespace navbake::test
