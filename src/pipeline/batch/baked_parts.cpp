#include "pipeline/batch/baked_parts.hpp"

#include <algorithm>
#include <set>

#include "pipeline/batch/output_folder.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/toml.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const fs::path& file) { return absolute(file).lexically_normal().parent_path(); }

/// The folder in `outputs` that mirrors the assembly's. The batch's source folder is not known, so this is the longest
/// tail of the assembly's folder that exists there.
fs::path mirror_of(const fs::path& assembly, const fs::path& outputs) {
    const fs::path folder = folder_of(assembly).relative_path();
    for (auto first = folder.begin(); first != folder.end(); ++first) {
        fs::path mirror = outputs;
        for (auto step = first; step != folder.end(); ++step) mirror /= *step;
        if (std::error_code absent; is_directory(mirror, absent)) return mirror;
    }
    return outputs;
}

fs::path mirror_of(const fs::path& assembly, const PartSearch& search) {
    if (!search.folder.empty()) return mirror_of(assembly, search.folder);
    std::error_code absent;
    for (fs::path folder = folder_of(search.whole); folder.has_relative_path(); folder = folder.parent_path()) {
        if (is_directory(folder / kStateFolder, absent)) return mirror_of(assembly, proximate(folder));
    }
    return search.whole.parent_path();
}

/// What an assembly names, whether or not it exists. `read_assembly` reports the mistakes.
std::vector<fs::path> named_sources(const fs::path& assembly) {
    const toml::table top = parse_toml(read_text(assembly), assembly);
    std::vector<fs::path> sources;
    for (std::size_t i = 0; top["part"][i]; ++i) {
        std::string text = top["part"][i]["source"].value_or(std::string());
        std::ranges::replace(text, '\\', '/');
        sources.push_back((assembly.parent_path() / text).lexically_normal());
    }
    return sources;
}

}  // namespace

Redirects find_baked_parts(const fs::path& assembly, const PartSearch& search) {
    std::error_code absent;
    if (!search.folder.empty() && !is_directory(search.folder, absent)) {
        throw Error(Exit::bad_input,
                    search.folder.string() + ": is no folder; give --parts the output folder of a batch");
    }
    if (!is_assembly(assembly)) return {};
    const fs::path mirror = mirror_of(assembly, search);
    Redirects redirects;
    std::set<fs::path> seen;
    for (std::vector open{assembly}; !open.empty();) {
        const fs::path file = std::move(open.back());
        open.pop_back();
        if (!is_regular_file(file, absent) || !seen.insert(canonical(file)).second) continue;
        for (const fs::path& source : named_sources(file)) {
            if (is_assembly(source)) open.push_back(source);
            if (extension_of(source) != ".nav" || (search.folder.empty() && exists(source, absent))) continue;
            const fs::path name = absolute(source).lexically_normal().lexically_relative(folder_of(assembly));
            if (is_regular_file(mirror / name, absent)) redirects[source] = mirror / name;
        }
    }
    return redirects;
}

}  // namespace navbake::pipeline
