#include "pipeline/assembly.hpp"

#include <fmt/core.h>

#include <set>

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

constexpr std::size_t kDeepestNesting = 32;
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
            if (is_assembly(assembly.parts.back().source)) check_nested(part, assembly.parts.back().source);
        }
        open_.pop_back();
        return assembly;
    }

private:
    void check_nested(const Section& part, const fs::path& source) {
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
        if (checked_.insert(identity).second) read(source);
    }

    const Redirects& redirects_;
    /// The assemblies being read, outermost first.
    std::vector<fs::path> open_;
    std::set<fs::path> checked_;
};

}  // namespace

Assembly read_assembly(const fs::path& path, const Redirects& redirects) {
    return AssemblyReader(redirects).read(path);
}

Markup markup_in_assembly(const fs::path& path) { return read_markup(parse_toml(read_text(path), path)); }

bool is_assembly(const fs::path& path) { return extension_of(path) == ".toml"; }

}  // namespace navbake::pipeline
