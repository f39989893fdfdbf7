#include "voxel/tile.hpp"

namespace navbake::voxel {
namespace {

template <int Shift>
Int3 down(Int3 p) {
    return {p.x >> Shift, p.y >> Shift, p.z >> Shift};
}

template <int Shift>
Int3 up(Int3 p) {
    return down<Shift>(p + Int3::all((1 << Shift) - 1));
}

template <int Shift>
Brick children_touched(const IntBox& box) {
    return brick_of(down<Shift>(box.lo), up<Shift>(box.hi));
}

template <int Shift>
Brick children_covered(const IntBox& box) {
    return brick_of(up<Shift>(box.lo), down<Shift>(box.hi));
}

template <int Shift>
IntBox seen_from_child(const IntBox& box, int bit) {
    return box.moved(position_of_bit(bit) * -(1 << Shift));
}

template <int Shift>
int child_holding(Int3 p) {
    const Int3 at = down<Shift>(p);
    return bit_at({at.x & 3, at.y & 3, at.z & 3});
}

/// The lowest bit of each 2 x 2 x 2 octant that is wholly set.
Brick whole_octants(Brick bits) {
    bits &= bits >> 1;
    bits &= bits >> 4;
    bits &= bits >> 16;
    return bits & 0x0000'0505'0000'0505U;
}

}  // namespace

template <int Shift>
bool Tile::any_below(std::uint32_t index, const IntBox& box) const {
    const Node& node = nodes_[index];
    Brick touched = node.any & children_touched<Shift>(box);
    if (touched == 0) return false;
    if ((touched & (node.full | children_covered<Shift>(box))) != 0) return true;
    for (; touched != 0; touched &= touched - 1) {
        const int bit = std::countr_zero(touched);
        const IntBox part = seen_from_child<Shift>(box, bit);
        if constexpr (Shift == 2) {
            if ((bricks_[node.children + bit] & brick_of(part.lo, part.hi)) != 0) return true;
        } else {
            if (any_below<Shift - 2>(node.children + bit, part)) return true;
        }
    }
    return false;
}

template <int Shift>
std::uint32_t Tile::child(std::uint32_t node, int bit) {
    if (nodes_[node].children == 0) {
        const std::size_t first = Shift == 2 ? bricks_.size() : nodes_.size();
        Shift == 2 ? bricks_.resize(first + 64) : nodes_.resize(first + 64);
        nodes_[node].children = static_cast<std::uint32_t>(first);
    }
    return nodes_[node].children + bit;
}

template <int Shift>
void Tile::fill_below(std::uint32_t node, const IntBox& box) {
    const Brick touched = children_touched<Shift>(box);
    Brick full = nodes_[node].full | children_covered<Shift>(box);
    for_each_bit(touched & ~full, [&](int bit) {
        const std::uint32_t below = child<Shift>(node, bit);
        const IntBox part = seen_from_child<Shift>(box, bit);
        if constexpr (Shift == 2) {
            if ((bricks_[below] |= brick_of(part.lo, part.hi)) == kFullBrick) full |= Brick{1} << bit;
        } else {
            fill_below<Shift - 2>(below, part);
            if (nodes_[below].full == kFullBrick) full |= Brick{1} << bit;
        }
    });
    nodes_[node].any |= touched;
    nodes_[node].full = full;
}

template <int Shift>
void Tile::add_below(std::uint32_t node, Int3 corner, Brick bits) {
    const int bit = child_holding<Shift>(corner);
    if ((nodes_[node].full >> bit & 1) != 0) return;
    const std::uint32_t below = child<Shift>(node, bit);
    Brick filled = 0;
    if constexpr (Shift == 2) {
        filled = bricks_[below] |= bits;
    } else {
        add_below<Shift - 2>(below, corner, bits);
        filled = nodes_[below].full;
    }
    nodes_[node].any |= Brick{1} << bit;
    if (filled == kFullBrick) nodes_[node].full |= Brick{1} << bit;
}

template <int Shift>
void Tile::copy_below(std::uint32_t node, const Tile& source, std::uint32_t from, const IntBox& box) {
    const Node& original = source.nodes_[from];
    const Brick wanted = original.any & children_touched<Shift>(box);
    nodes_[node] = {original.full, original.full};
    for_each_bit(wanted & ~original.full, [&](int bit) {
        const std::uint32_t below = child<Shift>(node, bit);
        if constexpr (Shift == 2) {
            bricks_[below] = source.bricks_[original.children + bit];
        } else {
            copy_below<Shift - 2>(below, source, original.children + bit, seen_from_child<Shift>(box, bit));
            if (nodes_[below].any == 0) return;
        }
        nodes_[node].any |= Brick{1} << bit;
    });
}

void Tile::copy(const Tile& source, const IntBox& box) {
    nodes_.resize(1);
    bricks_.resize(1);
    copy_below<6>(0, source, 0, box);
}

bool Tile::any(const IntBox& box) const { return any_below<6>(0, box); }

void Tile::fill(const IntBox& box) {
    if (box.has_volume()) fill_below<6>(0, box);
}

void Tile::add_brick(Int3 corner, Brick bits) {
    if (bits != 0) add_below<6>(0, corner, bits);
}

Brick Tile::brick(Int3 corner) const {
    std::uint32_t at = 0;
    for (const int bit : {child_holding<6>(corner), child_holding<4>(corner), child_holding<2>(corner)}) {
        const Node& node = nodes_[at];
        if ((node.any >> bit & 1) == 0) return 0;
        if ((node.full >> bit & 1) != 0) return kFullBrick;
        at = node.children + bit;
    }
    return bricks_[at];
}

struct Tile::CubeSearch {
    int size;
    IntBox limit;
    const std::function<void(const IntBox&)>& visit;
};

template <int Shift>
void Tile::find_cubes(std::uint32_t node, Int3 corner, const CubeSearch& search) const {
    constexpr std::uint32_t kClear = UINT32_MAX;  // stands for a child that has no storage
    const IntBox limit = search.limit.moved(-corner);
    const auto corner_of = [&](int bit) { return corner + position_of_bit(bit) * (1 << Shift); };

    if (search.size >> Shift != 0) {
        const Brick taken = Shift == 0 ? brick(corner) : node == kClear ? 0 : nodes_[node].any;
        const Brick clear = ~taken & children_covered<Shift>(limit);
        for_each_bit(search.size == 1 << Shift ? clear : whole_octants(clear), [&](int bit) {
            const IntBox cube{corner_of(bit), corner_of(bit) + Int3::all(search.size)};
            if (!any(cube)) search.visit(cube);
        });
    } else if constexpr (Shift > 0) {
        for_each_bit(children_touched<Shift>(limit) & (node == kClear ? kFullBrick : ~nodes_[node].full), [&](int bit) {
            const Node now = node == kClear ? Node{} : nodes_[node];
            if ((now.full >> bit & 1) != 0) return;
            find_cubes<Shift - 2>((now.any >> bit & 1) != 0 ? now.children + bit : kClear, corner_of(bit), search);
        });
    }
}

void Tile::for_each_clear_cube(int size, const IntBox& limit, const std::function<void(const IntBox&)>& visit) const {
    find_cubes<6>(0, {}, {size, limit, visit});
}

}  // namespace navbake::voxel
