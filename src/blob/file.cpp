#include "blob/file.hpp"

#include <fmt/core.h>

#include "blob/write.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace navbake::blob {

File File::read(const std::filesystem::path& path) { return of(read_file(path), path.string()); }

File File::of(std::string bytes, const std::string& name) {
    File file;
    file.name_ = name;
    file.bytes_ = std::make_shared<const std::string>(std::move(bytes));
    if (const auto error = file.blob_.open(std::as_bytes(std::span(*file.bytes_))); error != format::OpenError::none) {
        throw Error(Exit::bad_input, fmt::format("{}: {}", name, format::describe(error)));
    }
    return file;
}

File File::of(Layer layer) {
    Model model{.areas = std::vector<Area>(256)};
    const auto list_volumes = [&](const Marks& marks) {
        if (!marks.empty() && marks.back().volume >= model.volumes.size())
            model.volumes.resize(marks.back().volume + 1, {.bounds = {{}, {}}});
    };
    for (const auto& [id, marks] : layer.marks) list_volumes(marks);
    std::ranges::for_each(layer.join_marks, list_volumes);
    for (Frame& frame : layer.frames) frame.part = 0;
    layer.costs = {};
    model.layers.push_back(std::move(layer));
    return of(write_without_landmarks(model));
}

const format::Layer& File::layer(std::string_view name) const {
    if (name.empty()) return blob_.layers.front();
    if (const format::Layer* found = blob_.find_layer(name)) return *found;
    std::string names;
    for (const format::Layer& other : blob_.layers) names += fmt::format("{}{}", names.empty() ? "" : ", ", other.name);
    throw Error(Exit::bad_settings, fmt::format("{}: no layer is named '{}'; it has {}", name_, name, names));
}

}  // namespace navbake::blob
