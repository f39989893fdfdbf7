#include "world/ground/windows.hpp"

namespace navbake::world::ground {
namespace {

constexpr int kSide = Deck::kTileBlocks, kBlocks = kSide * kSide;

/// The heights of some parts' geometry within reach of one block.
struct Claim {
    double lo = kHuge, hi = -kHuge;
    /// Indices into the tile's parts, rising.
    std::vector<std::size_t> parts;
    /// The layer has no polygons for one of the parts, or has those of format 1, which are not split round a volume.
    bool needs_bake = false;
};

using Claims = std::array<std::vector<Claim>, kBlocks>;

Box block_at(const Deck& deck, Tile tile, int x, int z) {
    const Int3 block = tile * kSide + Int3{x, 0, z};
    return {to_vec(block) * deck.block_side, to_vec(block + Int3{1, 0, 1}) * deck.block_side};
}

void add_claims(const Deck& deck, Tile tile, const Box& range, const Part& part, std::size_t index, Claims& claims) {
    std::array<Claim, kBlocks> own;
    const bool is_adopted = deck.adopts(part), is_unmarked = deck.owns(part) && part.asset->blob->format_version == 1;
    const Vec3 corner = block_at(deck, tile, 0, 0).lo;
    part.for_each_triangle(
        range, deck.from_world, [&](const Triangle& triangle, const CollisionShape& shape, std::uint32_t number) {
            const Box bounds = bounds_of(triangle), near = bounds.grown(deck.reach).moved(-corner);
            const IntBox blocks = intersection(
                IntBox{floor_to_int(flat(near.lo) / deck.block_side), floor_to_int(flat(near.hi) / deck.block_side)},
                IntBox{{}, Int3::all(kSide - 1)});
            const bool is_small = std::max(bounds.size().x, bounds.size().z) < deck.reach;
            for (int z = blocks.lo.z; z <= blocks.hi.z; ++z) {
                for (int x = blocks.lo.x; x <= blocks.hi.x; ++x) {
                    Polygon within(triangle);
                    for (const Plane& side : sides_of(block_at(deck, tile, x, z).grown(deck.reach))) {
                        if (!is_small) within.clip(side);
                    }
                    if (within.empty()) continue;

                    Claim& claim = own[z * kSide + x];
                    claim.lo = std::min(claim.lo, within.bounds().lo.y);
                    claim.hi = std::max(claim.hi, within.bounds().hi.y);
                    claim.needs_bake = claim.needs_bake || is_adopted || (is_unmarked && !shape.blocks(number));
                }
            }
        });

    for (int block = 0; block < kBlocks; ++block) {
        own[block].parts = {index};
        if (own[block].lo <= own[block].hi) claims[block].push_back(std::move(own[block]));
    }
}

/// Joins the claims that are within `reach` of each other in height. Storeys further apart do not affect each other.
std::vector<Claim> joined(std::vector<Claim> claims, double reach) {
    std::ranges::stable_sort(claims, {}, &Claim::lo);
    std::vector<Claim> groups;
    for (Claim& claim : claims) {
        if (groups.empty() || claim.lo > groups.back().hi + reach) {
            groups.push_back(std::move(claim));
            continue;
        }
        Claim& group = groups.back();
        group.hi = std::max(group.hi, claim.hi);
        group.needs_bake = group.needs_bake || claim.needs_bake;
        group.parts.insert(std::ranges::upper_bound(group.parts, claim.parts[0]), claim.parts[0]);
    }
    return groups;
}

/// Takes the largest rectangle that starts at a block and has a claim of the same parts in each of its own.
Box take_rectangle(const Deck& deck, Tile tile, int x, int z, const std::vector<std::size_t>& parts, Claims& claims) {
    const auto claim_at = [&](int column, int row) {
        return std::ranges::find(claims[row * kSide + column], parts, &Claim::parts);
    };
    const auto has_row = [&](int row, int end) {
        for (int column = x; column < end; ++column) {
            if (claim_at(column, row) == claims[row * kSide + column].end()) return false;
        }
        return true;
    };

    int end = x + 1;
    while (end < kSide && has_row(z, end + 1)) ++end;

    Box bounds;
    for (int row = z; row < kSide && has_row(row, end); ++row) {
        for (int column = x; column < end; ++column) {
            Box block = block_at(deck, tile, column, row);
            block.lo.y = claim_at(column, row)->lo;
            block.hi.y = claim_at(column, row)->hi;
            bounds.add(block);
            claims[row * kSide + column].erase(claim_at(column, row));
        }
    }
    return bounds;
}

}  // namespace

std::vector<Window> find_windows(const Deck& deck, Tile tile) {
    const Box column = deck.column_of(tile, deck.reach);
    if (column.empty()) return {};

    const double headroom = deck.agent.height + deck.agent.cell_height;
    Box range = grown(column, deck.reach, headroom);
    const std::vector<PartPointer> parts = deck.parts_near(range);
    for (const PartPointer& part : parts) {
        range.lo.y = std::min(range.lo.y, deck.bounds_of(*part).lo.y);
        range.hi.y = std::max(range.hi.y, deck.bounds_of(*part).hi.y);
    }

    Claims claims;
    for (std::size_t index = 0; index < parts.size(); ++index)
        add_claims(deck, tile, range, *parts[index], index, claims);
    for (std::vector<Claim>& block : claims) {
        block = joined(std::move(block), headroom);
        std::erase_if(block, [&](const Claim& claim) {
            const auto fits_first = [&](std::size_t index) {
                return parts[index]->is_baked_with(*parts[claim.parts[0]]);
            };
            const auto is_own = [&](std::size_t index) { return deck.owns(*parts[index]); };
            return !claim.needs_bake &&
                   (std::ranges::all_of(claim.parts, fits_first) || std::ranges::none_of(claim.parts, is_own));
        });
    }

    std::vector<Window> windows;
    for (int block = 0; block < kBlocks; ++block) {
        while (!claims[block].empty()) {
            const std::vector<std::size_t> members = claims[block].front().parts;
            const Box bounds = take_rectangle(deck, tile, block % kSide, block / kSide, members, claims);
            Window& window = windows.emplace_back(Window{grown(bounds, 0, headroom)});
            for (const std::size_t index : members) window.parts.push_back(parts[index]);
        }
    }
    return windows;
}

}  // namespace navbake::world::ground
