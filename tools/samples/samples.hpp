#pragma once
// The meshes in data/, which data/README.md describes.

#include <string>
#include <vector>

namespace navbake::samples {

[[nodiscard]] std::string station();
[[nodiscard]] std::string level();
[[nodiscard]] std::string tube_module();
[[nodiscard]] std::string hub_module();

struct Sample {
    /// Relative to data/.
    std::string name;
    std::string text;
};

[[nodiscard]] inline std::vector<Sample> all_samples() {
    return {
        {"station.obj", station()},
        {"level.obj", level()},
        {"modules/tube.obj", tube_module()},
        {"modules/hub.obj", hub_module()},
    };
}

}  // namespace navbake::samples
