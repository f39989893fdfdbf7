#include "pipeline/assembly.hpp"

#include <fmt/core.h>

#include <set>

#include "pipeline/value.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace navbake::pipeline {
namespace {

namespace fs = std::filesystem;
using Kind = Value::Kind;

constexpr std::size_t kDeepestNesting = 32;
constexpr double kFarthest = 1e9;
constexpr std::string_view kPartKeys[] = {"name", "source", "position", "rotation"};

/// One `[[part]]`, and the means to blame it.
struct PartReader {
    const fs::path& file;
    const Value& table;
    std::string name;

    [[noreturn]] void fail(Exit code, const Value& at, std::string_view cause) const {
        throw Error(code, fmt::format("{}:{}: part \"{}\": {}", file.string(), at.line, name, cause));
    }

    void check_keys() const {
        for (const Value& member : table.items) {
            if (std::count(std::begin(kPartKeys), std::end(kPartKeys), member.key) == 0) {
                fail(Exit::bad_settings, member,
                     fmt::format("unknown key {}; the nearest valid key is \"{}\"", toml_text(member.key),
                                 nearest_word(member.key, kPartKeys)));
            }
            if ((member.key == "name" || member.key == "source") && member.kind != Kind::text) {
                fail(Exit::bad_settings, member, member.key + " must be text in quotes");
            }
        }
    }

    [[nodiscard]] fs::path source(const Redirects& redirects) const {
        std::string text = table["source"].text;
        if (text.empty()) fail(Exit::bad_settings, table, R"(it needs a file, such as source = "dock.nav")");
        std::replace(text.begin(), text.end(), '\\', '/');

        const fs::path named = file.parent_path() / text, normal = named.lexically_normal();
        if (const auto moved = redirects.find(normal); moved != redirects.end()) return moved->second;
        std::error_code ignored;
        if (!is_regular_file(named, ignored)) {
            fail(Exit::bad_input, table["source"],
                 fmt::format("there is no file {}; a source is named from the assembly's folder", named.string()));
        }
        // Dropping `..` changes the meaning of a path that passes through a link.
        return named == normal || equivalent(named, normal, ignored) ? normal : named;
    }

    [[nodiscard]] Vec3 position() const {
        const Value* given = table.find("position");
        if (given == nullptr) return {};
        const std::vector<double> n = numbers_of(*given).value_or(std::vector<double>());
        if (n.size() != 3 || length({n[0], n[1], n[2]}) > kFarthest) {
            fail(Exit::bad_settings, *given, "position must be [x, y, z] within 1e9 of zero, not " + toml_text(*given));
        }
        return {n[0], n[1], n[2]};
    }

    [[nodiscard]] Transform rotation() const {
        const Value* given = table.find("rotation");
        if (given == nullptr) return {};
        const std::vector<double> n = numbers_of(*given).value_or(std::vector<double>());
        double size = 0;
        for (const double number : n) size = std::max(size, std::abs(number));
        if (n.size() == 3 && size < kFarthest) return Transform::rotation({n[0], n[1], n[2]});
        if (n.size() == 4 && size < kFarthest && size > tolerance::kRatio)
            return Transform::quaternion({n[0], n[1], n[2]}, n[3]);
        fail(Exit::bad_settings, *given,
             "rotation must be degrees [x, y, z] or a quaternion [x, y, z, w] that is not zero, not " +
                 toml_text(*given));
    }
};

std::span<const Value> part_tables(const Value& top, const fs::path& path) {
    for (const Value& member : top.items) {
        const auto is_table = [](const Value& item) { return item.kind == Kind::table; };
        const bool holds_tables =
            member.kind == Kind::list && std::all_of(member.items.begin(), member.items.end(), is_table);
        if (member.key == "part" && holds_tables) continue;
        throw Error(Exit::bad_settings,
                    fmt::format("{}:{}: unexpected key {}; an assembly holds only [[part]] sections, and settings "
                                "belong in navbake.toml",
                                path.string(), member.line, toml_text(member.key)));
    }
    if (top["part"].items.empty()) {
        throw Error(Exit::bad_input, path.string() + ": places no parts; start each with [[part]]");
    }
    return top["part"].items;
}

class AssemblyReader {
public:
    explicit AssemblyReader(const Redirects& redirects) : redirects_(redirects) {}

    Assembly read(const fs::path& path) {
        const Value top = parse_toml(read_text(path), path);
        open_.push_back(weakly_canonical(path));
        Assembly assembly;
        for (const Value& table : part_tables(top, path)) {
            PartReader part{path, table, table["name"].text};
            if (part.name.empty()) {
                const fs::path source = table["source"].text;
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
            part.fail(Exit::bad_input, part.table["source"],
                      fmt::format("a cycle of assemblies: {}{}; remove one of these parts", cycle,
                                  identity.filename().string()));
        }
        if (open_.size() == kDeepestNesting) {
            part.fail(Exit::limit_passed, part.table["source"],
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
