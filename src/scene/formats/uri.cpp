#include "scene/formats/uri.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "scene/formats/tokenizer.hpp"
#include "scene/scene_graph.hpp"

namespace navbake::scene {

std::string decode_uri(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        unsigned code = 0;
        const bool is_escape = uri[at] == '%' && at + 2 < uri.size() &&
                               std::from_chars(&uri[at + 1], &uri[at + 1] + 2, code, 16).ptr == &uri[at + 1] + 2;
        text += is_escape ? static_cast<char>(code) : uri[at];
        if (is_escape) at += 2;
    }
    return text;
}

std::filesystem::path locate(const std::filesystem::path& folder, std::string_view uri, std::string_view what) {
    constexpr std::string_view kLocalScheme = "file://";
    if (uri.starts_with(kLocalScheme)) uri.remove_prefix(kLocalScheme.size());
    if (uri.find("://") != std::string_view::npos) {
        refuse(fmt::format("{} {} is an address", what, excerpt(uri)), "put it beside the file, under a relative name");
    }
    // Exporters on Windows write backslashes, and some forget to escape.
    std::string name = decode_uri(uri);
    std::replace(name.begin(), name.end(), '\\', '/');
    for (const std::string& candidate : {name, std::string(uri)}) {
        if (std::error_code unknown; std::filesystem::exists(folder / candidate, unknown)) return folder / candidate;
    }
    refuse(fmt::format("{} {} is missing", what, (folder / name).string()), "copy it along with the file");
}

}  // namespace navbake::scene
