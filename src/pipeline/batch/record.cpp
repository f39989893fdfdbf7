#include "pipeline/batch/record.hpp"

#include <set>

#include "pipeline/version.hpp"
#include "support/platform/process.hpp"
#include "support/serialize.hpp"

namespace navbake::pipeline {
namespace {

/// Change the digit with the layout of anything that is stored.
constexpr std::string_view kMagic = "navbake2";
constexpr std::size_t kHeaderBytes = kMagic.size() + sizeof(Digest) + sizeof(std::uint32_t);

}  // namespace

// The version covers the libraries that the baker was built with. Those that can change a blob may have been upgraded
// since, which shows in the names of their files.
Digest baker_digest() {
    std::set<std::string> libraries;
    for (const std::string& path : platform::loaded_libraries()) {
        std::error_code unknown;
        const std::string name = std::filesystem::canonical(path, unknown).filename().string();
        for (const char* stem :
             {"libdraco.", "libgmp.", "libhwy.", "libmeshoptimizer.", "libmpfr.", "libpugixml.", "libtomlplusplus."}) {
            if (name.starts_with(stem)) libraries.insert(name);
        }
    }
    std::string text = version();
    for (const std::string& name : libraries) text += ' ' + name;
    return digest_of(text);
}

Digest Recipe::key() const { return digest_of(to_bytes(*this)); }

Recipe recipe_for(const std::filesystem::path& source, Digest contents, Digest settings) {
    static const Digest kBaker = baker_digest();
    return {.baker = kBaker, .settings = settings, .inputs = {{source.filename().string(), contents}}};
}

Digest digest_of(const Settings& settings, const std::filesystem::path& source) {
    const std::filesystem::path folder = source.parent_path();
    std::map<std::string, std::string> parts;
    for (const auto& [part, markup] : settings.part_markup)
        parts[identity_of(part).lexically_relative(identity_of(folder)).generic_string()] = fingerprint(markup, folder);
    return digest_of(to_bytes(to_toml(settings), fingerprint(settings.markup, folder), parts));
}

std::string with_checksum(const std::string& contents) {
    return std::string(kMagic) + to_bytes(digest_of(contents), contents);
}

std::optional<std::string> next_intact(std::string_view& bytes) {
    for (std::size_t at = bytes.find(kMagic); at != std::string_view::npos; at = bytes.find(kMagic, at + 1)) {
        if (bytes.size() - at < kHeaderBytes) break;
        Digest checksum;
        std::uint32_t size = 0;
        from_bytes(std::string(bytes.substr(at + kMagic.size(), kHeaderBytes)), checksum, size);
        const std::string_view contents = bytes.substr(at + kHeaderBytes, size);
        if (contents.size() != size || digest_of(contents) != checksum) continue;
        bytes.remove_prefix(at + kHeaderBytes + size);
        return std::string(contents);
    }
    return std::nullopt;
}

}  // namespace navbake::pipeline
