#include "pipeline/sector_files.hpp"

#include <fmt/core.h>

#include <set>

#include "blob/file.hpp"
#include "sectors/sectors.hpp"
#include "support/parallel.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

/// Whether an earlier bake wrote the file. One that a user has renamed is the user's.
bool is_sector_file(const fs::directory_entry& entry) {
    const std::string name = entry.path().filename().string();
    std::error_code ignored;
    if (!name.starts_with("sector_") || !name.ends_with(".nav") || !entry.is_regular_file(ignored)) return false;
    const std::string bytes = read_file(entry.path());
    format::Blob blob;
    if (blob.open(std::as_bytes(std::span(bytes))) != format::OpenError::none) return false;
    const std::optional<format::Sector> sector = format::sector_of(blob);
    return sector && name == file_name_of(*sector, blob.up);
}

}  // namespace

std::string file_name_of(const format::Sector& sector, Axis up) {
    const auto [first, second] = sector.in_input(up);
    return fmt::format("sector_{}_{}.nav", first, second);
}

void check_sector_size(double size, const Settings& settings) {
    for (const AgentSettings& agent : settings.agents) {
        if (agent.cell || !agent.flies()) sectors::check_size(size, agent.cell.value_or(Agent{}.cell));
    }
}

void check_sector_count(double size, const Settings& settings, const scene::Scene& scene) {
    const Box wanted = settings.bounds ? to_y_up(*settings.bounds, scene.up) : bounds_of(scene.triangles);
    if (wanted.empty()) return;
    const double area = wanted.size().x * wanted.size().z;
    if (std::ranges::any_of(settings.agents, &AgentSettings::flies)) return sectors::check_count(size, area);
    // Seeds may leave any share of the floor.
    const auto has_seeds = [&](const AgentSettings& agent) { return !settings.seeds_of(agent).empty(); };
    if (!scene.seeds.empty() || std::ranges::any_of(settings.agents, has_seeds)) return;
    double floor = 0;
    for (const Triangle& triangle : scene.triangles) floor += std::max(area_normal(triangle).y, 0.0) / 2;
    sectors::check_count(size, std::min(area, floor));
}

std::vector<SectorFile> cut_into_sectors(const std::string& blob, double size) {
    const blob::File whole = blob::File::of(blob);
    std::vector<blob::SectorModel> models = sectors::cut(*whole, size);
    return parallel_map(models.size(), [&](std::size_t i) {
        const blob::SectorModel sector = std::move(models[i]);
        return SectorFile{file_name_of(sector.square, whole->up), blob::write(sector)};
    });
}

void check_sector_folder(const fs::path& folder) {
    std::error_code ignored;
    fs::path existing = absolute(folder);
    while (!exists(existing, ignored) && existing.has_relative_path()) existing = existing.parent_path();
    if (is_directory(existing, ignored)) return;
    throw Error(Exit::cannot_write, fmt::format("{}: cannot write sectors: {} is not a folder; name a folder",
                                                folder.string(), existing.string()));
}

void write_sectors(const fs::path& folder, std::span<const SectorFile> sectors, std::vector<FileContents> others) {
    std::error_code failure;
    create_directories(folder, failure);
    check_written(folder, failure);

    std::set<fs::path> current;
    for (const SectorFile& sector : sectors) {
        current.insert(sector.name);
        others.push_back({folder / sector.name, sector.blob});
    }
    write_files(others);
    remove_other_sectors(folder, current);
}

void remove_other_sectors(const fs::path& folder, const std::set<fs::path>& current) {
    std::error_code failure;
    std::vector<fs::path> stale;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, failure)) {
        if (!current.contains(entry.path().filename()) && is_sector_file(entry)) stale.push_back(entry.path());
    }
    check_written(folder, failure);
    for (const fs::path& path : stale) {
        remove(path, failure);
        check_written(path, failure);
    }
}

}  // namespace navbake::pipeline
