#include "pipeline/assembly.hpp"

#include <fmt/core.h>

#include <map>

#include "pipeline/config/read_markup.hpp"
#include "pipeline/config/section.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/toml.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDeepestNesting = 32, kMostParts = 1'000'000;
constexpr std::string_view kPartKeys[] = {"name", "source", "position", "rotation"};

fs::path source_of(const Section& part, const fs::path& file, const Redirects& redirects) {
    std::string text = part.text("source");
    if (text.empty()) part.fail("source", R"(it needs a file, such as source = "dock.nav")");
    std::replace(text.begin(), text.end(), '\\', '/');

    const fs::path named = file.parent_path() / text, normal = named.lexically_normal();
    if (const auto moved = redirects.find(normal); moved != redirects.end()) return moved->second;
    std::error_code ignored;
    if (!is_regular_file(named, ignored)) {
        const char* const hint = extension_of(named) == ".nav" ? ", or found in the folder that --parts names" : "";
        part.fail(
            "source",
            fmt::format("there is no file {}; a source is named from the assembly's folder{}", named.string(), hint),
            Exit::bad_input);
    }
    // Dropping `..` changes the meaning of a path that passes through a link.
    return named == normal || equivalent(named, normal, ignored) ? normal : named;
}

const toml::array& part_tables(const toml::table& top, const fs::path& path) {
    for (const auto& [key, value] : members_of(top)) {
        if ((key == "part" && holds_tables(*value)) || std::ranges::count(kMarkupKeys, key) > 0) continue;
        throw Error(Exit::bad_settings,
                    fmt::format("{}: unexpected key {}; an assembly holds only [[part]], [[volume]] and [[link]] "
                                "sections and markup, and settings belong in navbake.toml",
                                location_of(*value), in_quotes(key)));
    }
    if (!top["part"][0]) throw Error(Exit::bad_input, path.string() + ": places no parts; start each with [[part]]");
    return *top["part"].as_array();
}

class AssemblyReader {
public:
    explicit AssemblyReader(const Redirects& redirects) : redirects_(redirects) {}

    Assembly read(const fs::path& path) {
        const toml::table top = parse_toml(read_text(path), path);
        open_.push_back(weakly_canonical(path));
        Assembly assembly{.markup = read_markup(top)};
        std::size_t placed = 0;
        for (const toml::node& section : part_tables(top, path)) {
            const toml::table& table = *section.as_table();
            std::string name = Section{table, "part"}.text("name");
            if (name.empty()) {
                const fs::path source = table["source"].value_or(std::string());
                name = fmt::format("{}#{}", source.stem().string(), assembly.parts.size() + 1);
            }
            const Section part{table, fmt::format("part \"{}\"", name)};
            part.check_keys(kPartKeys);
            const Transform placement = Transform::translation(part.point("position")) * part.rotation();
            assembly.parts.push_back({name, source_of(part, path, redirects_), placement});
            const fs::path& source = assembly.parts.back().source;
            placed += is_assembly(source) ? count_nested(part, source) : 1;
        }
        if (placed > kMostParts) {
            throw Error(Exit::limit_passed, fmt::format("{}: places {} parts, counting those of the assemblies in it, "
                                                        "and at most {} are allowed; bake it in pieces",
                                                        path.string(), placed, kMostParts));
        }
        part_counts_[open_.back()] = placed;
        open_.pop_back();
        return assembly;
    }

private:
    /// How many meshes and blobs an assembly places in the end.
    std::size_t count_nested(const Section& part, const fs::path& source) {
        const fs::path identity = weakly_canonical(source);
        if (auto first = std::find(open_.begin(), open_.end(), identity); first != open_.end()) {
            std::string cycle;
            for (; first != open_.end(); ++first) cycle += first->filename().string() + " -> ";
            part.fail("source",
                      fmt::format("a cycle of assemblies: {}{}; remove one of these parts", cycle,
                                  identity.filename().string()),
                      Exit::bad_input);
        }
        if (open_.size() == kDeepestNesting) {
            part.fail("source", fmt::format("assemblies nest more than {} deep; flatten some", kDeepestNesting),
                      Exit::limit_passed);
        }
        if (!part_counts_.contains(identity)) read(source);
        return part_counts_.at(identity);
    }

    const Redirects& redirects_;
    /// The assemblies being read, outermost first.
    std::vector<fs::path> open_;
    std::map<fs::path, std::size_t> part_counts_;
};

}  // namespace

Assembly read_assembly(const fs::path& path, const Redirects& redirects) {
    return AssemblyReader(redirects).read(path);
}

Markup markup_in_assembly(const fs::path& path) { return read_markup(parse_toml(read_text(path), path)); }

bool is_assembly(const fs::path& path) { return extension_of(path) == ".toml"; }

}  // namespace navbake::pipeline
