#include "pipeline/config/patterns.hpp"

#include <fmt/core.h>

#include "support/wording.hpp"

namespace navbake::pipeline {

bool Pattern::is_in(const Matches& matches) const {
    return (kind == Kind::node   ? matches.globs
            : kind == Kind::link ? matches.link_globs
                                 : matches.costs)
        .contains(text);
}

bool Pattern::is_missing_from(const Matches& matches) const {
    return !is_in(matches) && (kind == Kind::cost || !matches.lacks_names);
}

std::string Pattern::complaint(const Matches& matches) const {
    const std::string setting =
        file.empty() ? origin : fmt::format("{}: {}", origin, kind == Kind::cost ? "cost" : key);
    if (kind == Kind::asset) return fmt::format("{} '{}' matches no asset; correct it or remove it", setting, text);
    if (kind != Kind::cost) {
        return fmt::format("{} '{}' matches no {}; it must fit a whole name, so try a * at each end", setting, text,
                           kind == Kind::node ? "node or material" : "link");
    }
    std::vector<std::string_view> names(matches.suggestions.begin(), matches.suggestions.end());
    names.emplace_back("default");
    return fmt::format("{} '{}' matches no area type, volume, link or kind of link that was baked; the nearest is '{}'",
                       setting, text, nearest_word(text, names));
}

std::vector<Pattern> patterns_of(Assignment given) {
    std::vector<Pattern> patterns;
    const auto add = [&](Pattern::Kind kind, const std::vector<std::string>& texts) {
        for (const std::string& text : texts) patterns.push_back({given.origin, given.key(), kind, text, given.file});
    };
    const FieldPointer field = given.setting->field(given.parsed);
    if (std::holds_alternative<AreaCosts*>(field)) add(Pattern::Kind::cost, {given.name});
    if (const auto* rules = std::get_if<GlobRules*>(&field)) add(Pattern::Kind::node, (*rules)->front().patterns);
    if (const auto* globs = std::get_if<std::vector<std::string>*>(&field))
        add(given.setting->name == "ignore-links" ? Pattern::Kind::link : Pattern::Kind::node, **globs);
    return patterns;
}

}  // namespace navbake::pipeline
