#include "cli/stages.hpp"

#include "blob/file.hpp"
#include "cli/outputs.hpp"
#include "inspect/export/obj.hpp"
#include "support/error.hpp"

namespace navbake::cli {

StageFolder::StageFolder(std::filesystem::path folder, std::vector<std::filesystem::path> inputs)
    : folder_(std::move(folder)), inputs_(std::move(inputs)) {
    std::error_code error;
    create_directories(folder_, error);
    if (error)
        throw Error(Exit::cannot_write, folder_.string() + ": cannot make the folder for --stages: " + error.message());
}

void StageFolder::write(std::string_view stage, const StageMesh& mesh) const {
    inspect::write_obj(path_of(stage), inspect::draw_groups(mesh));
}

void StageFolder::write_regions(const std::string& bytes) const {
    const blob::File file = blob::File::of(bytes);
    for (const format::Layer& layer : file->layers) {
        write_obj(path_of(std::string(layer.name) + ".regions"), draw_layer(layer, inspect::Colouring::region));
    }
}

std::filesystem::path StageFolder::path_of(std::string_view stage) const {
    std::filesystem::path path = folder_ / (std::string(stage) + ".obj");
    check_outputs({&path, 1}, inputs_);
    return path;
}

}  // namespace navbake::cli
