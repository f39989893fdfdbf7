#include "pipeline/assembly.hpp"

#include <fmt/core.h>

#include <set>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "support/toml.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kDeepestNesting = 32;
/// Bounds on the numbers of a placement, and on the largest component of a quaternion.
constexpr double kLargestNumber = 1e9, kSmallestQuaternion = 1e-9;
constexpr std::string_view kPartKeys[] = {"name", "source", "position", "rotation"};

/// Reads one `[[part]]`. Its errors name the line and the part.
struct PartReader {
    const fs::path& file;
    const toml::table& table;
    std::string name;

    /// Blames the line of `key`, or the part's first if it has no such key.
    [[noreturn]] void fail(Exit code, std::string_view key, std::string_view cause) const {
        const toml::node& at = table.contains(key) ? *table.get(key) : table;
        throw Error(code, fmt::format("{}: part \"{}\": {}", location_of(at), name, cause));
    }

    void check_keys() const {
        for (const auto& [key, value] : members_of(table)) {
            if (std::ranges::count(kPartKeys, key) == 0) {
                fail(Exit::bad_settings, key,
                     fmt::format("unknown key {}; the nearest valid key is \"{}\"", in_quotes(key),
                                 nearest_word(key, kPartKeys)));
            }
            if ((key == "name" || key == "source") && !value->is_string()) {
                fail(Exit::bad_settings, key, key + " must be text in quotes");
            }
        }
    }

    [[nodiscard]] fs::path source(const Redirects& redirects) const {
        std::string text = table["source"].value_or(std::string());
        if (text.empty()) fail(Exit::bad_settings, "source", R"(it needs a file, such as source = "dock.nav")");
        std::replace(text.begin(), text.end(), '\\', '/');

        const fs::path named = file.parent_path() / text, normal = named.lexically_normal();
        if (const auto moved = redirects.find(normal); moved != redirects.end()) return moved->second;
        std::error_code ignored;
        if (!is_regular_file(named, ignored)) {
            fail(Exit::bad_input, "source",
                 fmt::format("there is no file {}; a source is named from the assembly's folder", named.string()));
        }
        // Dropping `..` changes the meaning of a path that passes through a link.
        return named == normal || equivalent(named, normal, ignored) ? normal : named;
    }

    [[nodiscard]] Vec3 position() const {
        const toml::node* given = table.get("position");
        if (given == nullptr) return {};
        const std::vector<double> n = numbers_of(*given).value_or(std::vector<double>());
        if (n.size() != 3 || length({n[0], n[1], n[2]}) > kLargestNumber) {
            fail(Exit::bad_settings, "position",
                 "position must be [x, y, z] within 1e9 of zero, not " + toml_text(*given));
        }
        return {n[0], n[1], n[2]};
    }

    [[nodiscard]] Transform rotation() const {
        const toml::node* given = table.get("rotation");
        if (given == nullptr) return {};
        const std::vector<double> n = numbers_of(*given).value_or(std::vector<double>());
        double size = 0;
        for (const double number : n) size = std::max(size, std::abs(number));
        if (n.size() == 3 && size < kLargestNumber) return Transform::rotation({n[0], n[1], n[2]});
        if (n.size() == 4 && size < kLargestNumber && size > kSmallestQuaternion)
            return Transform::quaternion({n[0], n[1], n[2]}, n[3]);
        fail(Exit::bad_settings, "rotation",
             "rotation must be degrees [x, y, z] or a quaternion [x, y, z, w] that is not zero, not " +
                 toml_text(*given));
    }
};

const toml::array& part_tables(const toml::table& top, const fs::path& path) {
    for (const auto& [key, value] : members_of(top)) {
        if (key == "part" && holds_tables(*value)) continue;
        throw Error(Exit::bad_settings,
                    fmt::format("{}: unexpected key {}; an assembly holds only [[part]] sections, and settings "
                                "belong in navbake.toml",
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
        Assembly assembly;
        for (const toml::node& section : part_tables(top, path)) {
            const toml::table& table = *section.as_table();
            PartReader part{path, table, table["name"].value_or(std::string())};
            if (part.name.empty()) {
                const fs::path source = table["source"].value_or(std::string());
                part.name = fmt::format("{}#{}", source.stem().string(), assembly.parts.size() + 1);
            }
            part.check_keys();
            const Transform placement = Transform::translation(part.position()) * part.rotation();
            assembly.parts.push_back({part.name, part.source(redirects_), placement});
            if (is_assembly(assembly.parts.back().source)) check_nested(part, assembly.parts.back().source);
        }
        open_.pop_back();
        return assembly;
    }

private:
    void check_nested(const PartReader& part, const fs::path& source) {
        const fs::path identity = weakly_canonical(source);
        if (auto first = std::find(open_.begin(), open_.end(), identity); first != open_.end()) {
            std::string cycle;
            for (; first != open_.end(); ++first) cycle += first->filename().string() + " -> ";
            part.fail(Exit::bad_input, "source",
                      fmt::format("a cycle of assemblies: {}{}; remove one of these parts", cycle,
                                  identity.filename().string()));
        }
        if (open_.size() == kDeepestNesting) {
            part.fail(Exit::limit_passed, "source",
                      fmt::format("assemblies nest more than {} deep; flatten some", kDeepestNesting));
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

bool is_assembly(const fs::path& path) { return extension_of(path) == ".toml"; }

}  // namespace navbake::pipeline
