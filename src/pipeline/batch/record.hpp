#pragma once
// What a batch remembers of a bake, and the form that this has on disk.

#include "pipeline/matches.hpp"
#include "pipeline/settings.hpp"
#include "support/digest.hpp"

namespace navbake::pipeline {

using navbake::digest_of;

/// Tells bakers apart: by their sources, their compiler and their libraries.
[[nodiscard]] Digest baker_digest();

struct InputDigest {
    /// Relative to the source's folder, so that it holds in any checkout.
    std::string name;
    Digest digest;
};

/// All that decides a blob's bytes.
struct Recipe {
    Digest baker, settings;
    /// The source, then its side files.
    std::vector<InputDigest> inputs;

    [[nodiscard]] Digest key() const;
};

/// The recipe of a source without its side files.
[[nodiscard]] Recipe recipe_for(const std::filesystem::path& source, Digest contents, Digest settings);
/// Markup files count by their names from the source's folder. Their contents are those of side files.
[[nodiscard]] Digest digest_of(const Settings& settings, const std::filesystem::path& source);

struct BakeRecord {
    Recipe recipe;
    Digest blob;
    Warnings warnings;
    Matches matches;
};

struct Artifact {
    BakeRecord record;
    std::string blob;
};

void serialize(auto& archive, InputDigest& input) { archive(input.name, input.digest); }
void serialize(auto& archive, Recipe& recipe) { archive(recipe.baker, recipe.settings, recipe.inputs); }
void serialize(auto& archive, BakeRecord& record) {
    archive(record.recipe, record.blob, record.warnings, record.matches);
}
void serialize(auto& archive, Artifact& artifact) { archive(artifact.record, artifact.blob); }

/// Puts a magic number, a checksum and a length before the contents.
[[nodiscard]] std::string with_checksum(const std::string& contents);

/// The next contents whose checksum is right. They are taken off `bytes`, along with any damage before them.
[[nodiscard]] std::optional<std::string> next_intact(std::string_view& bytes);

}  // namespace navbake::pipeline
