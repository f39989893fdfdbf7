#pragma once
// The sectors of one level as files in a folder.

#include "format/sector.hpp"
#include "pipeline/bake.hpp"
#include "support/files.hpp"

namespace navbake::pipeline {

/// After its place along the input's level axes: `sector_-1_4.nav`.
[[nodiscard]] std::string file_name_of(const format::Sector& sector, Axis up);

/// Throws if sectors of `size` metres are too small for an agent's cell, where that is known before the import.
void check_sector_size(double size, const Settings& settings);

/// Throws if the scene, in layer space, would make far too many sectors.
void check_sector_count(double size, const Settings& settings, const scene::Scene& scene);

/// Cuts a bake's blob.
[[nodiscard]] std::vector<SectorFile> cut_into_sectors(const std::string& blob, double size);

/// Throws `Exit::cannot_write` if `folder` is not a folder and cannot become one.
void check_sector_folder(const std::filesystem::path& folder);

/// Makes `sectors` the only sectors in `folder`, and leaves other files alone. They are written as by `write_files`,
/// after the `others`. Throws `Exit::cannot_write`.
void write_sectors(const std::filesystem::path& folder, std::span<const SectorFile> sectors,
                   std::vector<FileContents> others);

/// Removes the sectors that earlier bakes wrote there, but for those with one of these file names.
void remove_other_sectors(const std::filesystem::path& folder, const std::set<std::filesystem::path>& current);

}  // namespace navbake::pipeline
