#pragma once
// The kit's 10 m pieces, turned and placed at random, one in each 15 m cube of space on average.

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>
#include <vector>

#include "pipeline/settings.hpp"

namespace navbake::bench {

inline pipeline::AgentSettings kit_agent() { return {.modes = {LayerKind::fly}, .cell = 0.25, .radius = 0.4}; }

inline std::vector<std::filesystem::path> kit_files(const std::filesystem::path& corpus) {
    std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(corpus / "kit"), {});
    std::erase_if(files, [](const std::filesystem::path& file) { return file.extension() != ".fbx"; });
    std::ranges::sort(files);
    return files;
}

/// A piece turns about the middle of its bounds, since the kit's pivots are far off.
struct KitPlace {
    Vec3 centre, degrees;
};

inline std::vector<KitPlace> kit_places(int count) {
    std::mt19937 random(1);
    const auto up_to = [&](double most) {
        return Vec3{double(random()), double(random()), double(random())} * (most / 0x1p32);
    };
    std::vector<KitPlace> places(count);
    for (KitPlace& place : places) place = {.centre = up_to(15 * std::cbrt(count)), .degrees = up_to(360)};
    return places;
}

}  // namespace navbake::bench
