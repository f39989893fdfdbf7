#pragma once

#include "blob/model.hpp"
#include "format/sector.hpp"

namespace navbake::blob {

/// One square of a level.
struct SectorModel {
    format::Sector square;
    Model model;
    /// By the name of a layer, or of a graph's surface.
    std::map<std::string, std::vector<format::Exit>> exits;
};

/// As for any other model.
[[nodiscard]] std::string write(const SectorModel& sector);

}  // namespace navbake::blob
