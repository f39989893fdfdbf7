#pragma once
// Tiny assets that bake in a moment.

#include <map>
#include <string>

#include "kit/folders.hpp"

namespace navbake::test {

/// A folder whose navbake.toml asks for a coarse flight volume, which is the quickest bake.
struct Project : TempFolder {
    Project() { write("navbake.toml", "root = true\nmode = \"fly\"\ncell = 1\n"); }
};

/// A square floor from the origin.
[[nodiscard]] std::string floor_obj(double size);

/// Writes STEM.gltf and STEM.bin: a floor whose size is in the buffer alone.
void write_floor_gltf(const TempFolder& folder, const std::string& stem, float size);

/// The bytes of every file below a folder by its relative name, apart from navbake's own state.
[[nodiscard]] std::map<std::string, std::string> files_below(const std::filesystem::path& folder);

}  // namespace navbake::test
