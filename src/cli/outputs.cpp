#include "cli/outputs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <sstream>

#include "support/error.hpp"
#include "support/files.hpp"

namespace navbake::cli {
namespace {

namespace fs = std::filesystem;

/// A hull has no mark. It is bare vertices, then triangles that use them in order, as no modelling tool writes them.
bool is_hull(const fs::path& path) {
    std::ifstream file(path);
    std::size_t vertices = 0, used = 0;
    for (std::string line; std::getline(file, line);) {
        if (used == 0 && line.starts_with("v ")) {
            ++vertices;
            continue;
        }
        if (!line.starts_with("f ")) return false;
        std::istringstream corners(line.substr(1));
        for (int i = 0; i < 3; ++i) {
            std::size_t corner = 0;
            if (!(corners >> corner) || corner > used + 1) return false;
            used = std::max(used, corner);
        }
        if (!corners.eof()) return false;
    }
    constexpr std::size_t kLeastSolid = 4;
    return used == vertices && vertices >= kLeastSolid;
}

/// An extension is enough for a kind that is never a source. A mesh must show that navbake wrote it.
bool holds_kind(const Output& output) {
    constexpr std::size_t kHeadBytes = 4096;
    std::string head(kHeadBytes, '\0');
    head.resize(std::ifstream(output.path, std::ios::binary).read(head.data(), kHeadBytes).gcount());
    const auto has = [&](std::string_view text) { return head.find(text) != std::string::npos; };
    const std::string extension = extension_of(output.path);
    const std::string_view first_line = std::string_view(head).substr(0, head.find('\n'));

    // A FlatBuffer's identifier follows the offset of its root.
    if (head.find("NAVB") == sizeof(std::uint32_t)) return output.kind == OutputKind::blob;
    switch (output.kind) {
        case OutputKind::blob: return extension == ".nav";
        case OutputKind::obj:
            return (first_line.starts_with("mtllib ") &&
                    extension_of(first_line.substr(0, first_line.size() - 4)) == ".obj") ||
                   is_hull(output.path);
        case OutputKind::glb: return has(R"("generator":"navbake")");
        case OutputKind::png:
        case OutputKind::navmesh: return true;
        case OutputKind::page: return extension == ".html" || extension == ".htm" || has("<title>navbake");
        case OutputKind::report: return extension == ".json" || (has("\"version\"") && has("\"seconds\""));
        case OutputKind::junit: return extension == ".xml" || has("<testsuites");
        case OutputKind::depfile: return extension == ".d" || first_line.ends_with(": \\");
        case OutputKind::stamp: return extension == ".stamp";
        case OutputKind::recording: return first_line == "time,id,x,y,z,state";
    }
    return false;
}

}  // namespace

void check_outputs(std::span<const Output> outputs, std::span<const fs::path> inputs, bool force) {
    std::error_code ignored;
    std::set<fs::path> taken;
    for (const Output& output : outputs) {
        const fs::path& path = output.path;
        // Devices such as /dev/null take any number of outputs.
        if (path.empty() || is_stream(path)) continue;
        const auto fail = [&](Exit code, std::string_view cause) {
            throw Error(code, fmt::format("{}: {}", path.string(), cause));
        };
        const auto is_same = [&](const fs::path& input) { return equivalent(path, input, ignored); };
        const bool is_there = exists(path, ignored);
        if (is_there && (std::ranges::any_of(inputs, is_same) || std::ranges::any_of(files_read(), is_same))) {
            fail(Exit::bad_settings, "is an input; name another output");
        }
        if (is_directory(path, ignored)) fail(Exit::cannot_write, "cannot write: it is a folder; name a file");
        if (!is_directory(absolute(path).parent_path(), ignored)) {
            fail(Exit::cannot_write, "cannot write: its folder does not exist; create it first");
        }
        if (!taken.insert(weakly_canonical(absolute(path), ignored)).second) {
            fail(Exit::bad_settings, "is named for two outputs; give each a file of its own");
        }
        if (is_there && !force && !fs::is_empty(path, ignored) && !holds_kind(output)) {
            fail(Exit::bad_settings,
                 "is an input or some other file, and no earlier output of this kind; name another output, or give "
                 "--force, which replaces any file but an input");
        }
    }
}

void add_force_flag(Command& command, bool& force) {
    command.add({"--force", "", "Replace a file that navbake did not write. An input is never replaced."}, force);
}

}  // namespace navbake::cli
