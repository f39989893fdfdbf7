#pragma once
// What `export` can write. Each format is in the file of its name.

#include <filesystem>
#include <optional>
#include "inspect/export/drawing.hpp"
#include "inspect/regions.hpp"
#include "support/error.hpp"

namespace navbake::inspect {

/// Wavefront OBJ with shared vertices, whose numbers read back exactly. `library` names the file of `mtl_text`;
/// without one, there are no materials.
[[nodiscard]] std::string obj_text(const Drawing& drawing, std::string_view library);

/// A material for each batch.
[[nodiscard]] std::string mtl_text(const Drawing& drawing);

/// Writes both, with `.mtl` added to the path of the materials. Throws `Exit::cannot_write`.
void write_obj(const std::filesystem::path& path, const Drawing& drawing);

/// Binary glTF: one node called `name`, with a material for each batch.
[[nodiscard]] std::string glb_bytes(const Drawing& drawing, std::string_view name);

/// The plane where one of the input's axes has this value.
struct SectionPlane {
    Axis axis = Axis::y;
    double at = 0;
};

struct PictureSettings {
    Colouring colouring = Colouring::region;
    /// Pixels along the longer side.
    int size = 1024;
    /// The picture looks down this axis. A flight layer is shown where the plane cuts it, and a ground layer without
    /// what lies in front of the plane. Unset: from above, with a flight layer cut at half its height.
    std::optional<SectionPlane> section;
};

/// A plan or a section as a PNG file, drawn without a GPU.
[[nodiscard]] std::string png_bytes(const Layer& layer, const PictureSettings& settings);

/// The flags of exported polygons. They are those of Recast's demo.
constexpr std::uint16_t kDetourWalk = 0x01, kDetourJump = 0x08;

struct DetourSettings {
    /// The most polygons and off-mesh connections in a tile. Tiles are halved until all fit; Detour's limit is 32,767.
    std::size_t tile_polygons = 16384;
};

/// A walk layer as Detour tiles in the `MSET` container that Recast's demo saves, in layer space.
/// Area types keep their indices, and joins become off-mesh connections. One that reaches past the next tile, which
/// Detour cannot hold, is reported in `left_out`. Throws `Exit::bad_settings` for another kind of layer, and
/// `Exit::limit_passed` for what Detour cannot hold.
[[nodiscard]] std::string detour_bytes(const Layer& layer, const DetourSettings& settings = {},
                                       Warnings* left_out = nullptr);

}  // namespace navbake::inspect
