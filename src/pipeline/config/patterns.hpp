#pragma once
// The settings that name things in a scene, and what is said of those that name nothing.

#include "pipeline/config/settings_file.hpp"
#include "pipeline/matches.hpp"

namespace navbake::pipeline {

/// One glob, or the name of one cost.
struct Pattern {
    enum class Kind { node, link, cost, asset };

    /// As in `Assignment`.
    std::string origin, key;
    Kind kind = Kind::node;
    std::string text;
    /// The settings file that holds it. Empty for a flag.
    std::filesystem::path file;

    friend bool operator<(const Pattern& a, const Pattern& b) {
        return std::tie(a.origin, a.key, a.text) < std::tie(b.origin, b.key, b.text);
    }

    [[nodiscard]] bool is_in(const Matches& matches) const;
    /// Whether it is certain to have found nothing.
    [[nodiscard]] bool is_missing_from(const Matches& matches) const;
    /// Says that it found nothing, and what to try.
    [[nodiscard]] std::string complaint(const Matches& matches) const;
};

/// Empty for a setting of any other type.
[[nodiscard]] std::vector<Pattern> patterns_of(Assignment given);

}  // namespace navbake::pipeline
