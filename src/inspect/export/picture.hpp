#pragma once

#include <optional>

#include "inspect/export/drawing.hpp"

namespace navbake::inspect {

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

}  // namespace navbake::inspect
