#pragma once

#include <set>
#include <string>

namespace navbake::pipeline {

/// Which of the globs and costs in the settings found something in a bake. Whether the rest are mistakes depends on
/// where they were written, and on the other assets that they serve.
struct Matches {
    /// Of nodes and materials, and of links.
    std::set<std::string> globs, link_globs;
    std::set<std::string> costs;
    /// For each cost that found nothing, the nearest name that would have.
    std::set<std::string> suggestions;
    /// Some input has no names for a glob to fit: a voxel map, or a part that is baked already.
    bool lacks_names = false;

    void add(const Matches& other) {
        for (const auto names : {&Matches::globs, &Matches::link_globs, &Matches::costs, &Matches::suggestions})
            (this->*names).insert((other.*names).begin(), (other.*names).end());
        lacks_names = lacks_names || other.lacks_names;
    }
};

void serialize(auto& archive, Matches& matches) {
    archive(matches.globs, matches.link_globs, matches.costs, matches.suggestions, matches.lacks_names);
}

}  // namespace navbake::pipeline
