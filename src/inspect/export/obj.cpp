#include "inspect/export/formats.hpp"

#include <fmt/core.h>

#include <map>

#include "inspect/plain_text.hpp"
#include "support/files.hpp"

namespace navbake::inspect {

std::string obj_text(const Drawing& drawing, std::string_view library) {
    std::string vertices = library.empty() ? "" : fmt::format("mtllib {}\n", one_line(library)), elements;
    std::map<Vec3, std::size_t> numbers;
    const auto add = [&](char keyword, std::span<const Vec3> points) {
        elements += keyword;
        for (const Vec3& p : points) {
            const auto [entry, is_new] = numbers.try_emplace(p, numbers.size() + 1);
            if (is_new) vertices += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
            elements += fmt::format(" {}", entry->second);
        }
        elements += '\n';
    };
    for (const DrawBatch& batch : drawing) {
        if (!library.empty()) elements += fmt::format("usemtl {}\n", batch.name);
        for (const Triangle& triangle : batch.triangles) add('f', triangle);
        for (const Segment& line : batch.lines) add('l', line);
    }
    return vertices + elements;
}

std::string mtl_text(const Drawing& drawing) {
    std::string text;
    for (const DrawBatch& batch : drawing) {
        const auto [red, green, blue] = batch.colour;
        text +=
            fmt::format("newmtl {}\nKd {:.3f} {:.3f} {:.3f}\n", batch.name, red / 255.0, green / 255.0, blue / 255.0);
    }
    return text;
}

void write_obj(const std::filesystem::path& path, const Drawing& drawing) {
    // Not NAME.mtl, which may belong to the source mesh.
    const std::filesystem::path library = path.string() + ".mtl";
    const std::string materials = mtl_text(drawing), mesh = obj_text(drawing, library.filename().string());
    write_files(std::array{FileContents{library, materials}, FileContents{path, mesh}});
}

}  // namespace navbake::inspect
