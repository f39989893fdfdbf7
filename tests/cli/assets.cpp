#include "cli/assets.hpp"

#include <fmt/core.h>

#include "support/files.hpp"

namespace navbake::test {

std::string floor_obj(double size) {
    return fmt::format("v 0 0 0\nv 0 0 {0}\nv {0} 0 {0}\nv {0} 0 0\nf 1 2 3 4\n", size);
}

void write_floor_gltf(const TempFolder& folder, const std::string& stem, float size) {
    const float corners[] = {0, 0, 0, 0, 0, size, size, 0, size, 0, 0, 0, size, 0, size, size, 0, 0};
    const auto buffer = folder.write(stem + ".bin", {reinterpret_cast<const char*>(corners), sizeof corners});
    if (exists(folder / (stem + ".gltf"))) return;
    folder.write(stem + ".gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 72}], "buffers": [{"byteLength": 72, "uri": ")" +
                                     buffer.filename().string() + "\"}]}");
}

std::map<std::string, std::string> files_below(const std::filesystem::path& folder) {
    std::map<std::string, std::string> files;
    if (!exists(folder)) return files;
    for (std::filesystem::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
        if (entry->path().filename() == ".navbake") entry.disable_recursion_pending();
        if (entry->is_regular_file()) files[entry->path().lexically_relative(folder)] = read_file(entry->path());
    }
    return files;
}

}  // namespace navbake::test
