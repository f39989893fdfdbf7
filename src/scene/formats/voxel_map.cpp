// The voxel maps of the Moving AI benchmarks: `voxel X Y Z`, then `x y z` for each solid voxel.

#include <fmt/core.h>

#include "scene/formats/formats.hpp"
#include "scene/formats/tokenizer.hpp"
#include "scene/limits.hpp"
#include "support/text.hpp"

namespace navbake::scene {
namespace {

bool next_record(Tokenizer& tokens) {
    while (tokens.next_line()) {
        if (tokens.more()) return true;
    }
    return false;
}

void end_record(Tokenizer& tokens) {
    if (tokens.more()) tokens.refuse(excerpt(tokens.token()) + " follows the three numbers", "write one voxel a line");
}

}  // namespace

VoxelMap read_voxel_map(std::string bytes, Warnings& warnings) {
    const std::string text = decode_text(std::move(bytes));
    Tokenizer tokens(text);
    if (!next_record(tokens) || lower_case(tokens.token()) != "voxel") {
        tokens.refuse("this is no voxel map", "start the file with 'voxel X Y Z'");
    }

    VoxelMap map;
    for (int axis = 0; axis < 3; ++axis) {
        const std::int64_t side = tokens.integer();
        if (side <= 0) tokens.refuse(fmt::format("the map is {} voxels across", side), "give sizes of 1 or more");
        kVoxelMapSide.check(side);
        map.size[axis] = static_cast<std::int32_t>(side);
    }
    end_record(tokens);

    while (next_record(tokens)) {
        Int3& voxel = map.solid.emplace_back();
        for (int axis = 0; axis < 3; ++axis) {
            const std::int64_t at = tokens.integer();
            if (at < 0 || at >= map.size[axis]) {
                tokens.refuse(fmt::format("{} = {} is outside the map", "xyz"[axis], at),
                              fmt::format("keep it from 0 to {}, or enlarge the map", map.size[axis] - 1));
            }
            voxel[axis] = static_cast<std::int32_t>(at);
        }
        end_record(tokens);
    }
    // The format has no count. A map too long to be typed was written by a program, which ends its lines.
    if (map.solid.size() > 256 && !text.ends_with('\n')) {
        warnings.push_back({"the last line has no end, so the map may be cut short; if it is whole, end that line"});
    }
    return map;
}

}  // namespace navbake::scene
