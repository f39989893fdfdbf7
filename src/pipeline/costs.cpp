#include "pipeline/costs.hpp"

#include "support/text.hpp"
#include "support/wording.hpp"

namespace navbake::pipeline {
namespace {

using NamedCosts = std::map<std::string, double>;

/// Every name that a volume answers to, the least specific first. For `dock/door_01` of the type `door` those are
/// `dock/door`, `door_01` and `dock/door_01`.
std::vector<std::string> names_of(const std::string& volume, const std::string& type) {
    const std::string full = lower_case(volume);
    std::vector<std::size_t> starts{0};
    for (std::size_t at = 0; at < full.size(); ++at) {
        if (full[at] == '/') starts.push_back(at + 1);
    }
    std::vector<std::string> runs_of_parts;
    for (std::size_t count = 1; count < starts.size(); ++count) {
        for (std::size_t first = 0; first + count < starts.size(); ++first)
            runs_of_parts.push_back(full.substr(starts[first], starts[first + count] - starts[first]));
    }

    const std::string own = full.substr(starts.back());
    std::vector<std::string> names;
    names.reserve(2 * runs_of_parts.size() + 1);
    for (const std::string& parts : runs_of_parts) names.push_back(parts + type);
    names.push_back(own);
    for (const std::string& parts : runs_of_parts) names.push_back(parts + own);
    return names;
}

constexpr std::array kLinkKinds{JoinKind::jump_down, JoinKind::jump_across, JoinKind::mantle, JoinKind::authored};

/// With underscores, and with hyphens.
std::array<std::string, 2> names_of(JoinKind kind) {
    std::array<std::string, 2> names{name_of(kind), name_of(kind)};
    std::ranges::replace(names[1], '_', '-');
    return names;
}

/// Gives each name in the settings to the first sort of thing that has it.
class LayerPricer {
public:
    LayerPricer(const blob::Model& model, blob::Layer& layer, NamedCosts wanted, std::set<std::string>& known_names)
        : model_(model), layer_(layer), costs_(layer.costs), wanted_(std::move(wanted)), known_names_(known_names) {}

    void run(const OwnCosts& own) {
        price_types();
        price_volumes(own.volumes);
        price_links(own.links);
        price_kinds();
    }

private:
    void price(const std::string& name, float& cost) {
        known_names_.insert(name);
        const auto found = wanted_.find(name);
        if (found == wanted_.end()) return;
        cost = float(found->second);
        taken_.insert(name);
    }

    /// A list that says nothing is left out of the blob.
    void finish(std::vector<float>& costs, bool is_default) {
        if (is_default) costs.clear();
        for (const std::string& name : std::exchange(taken_, {})) wanted_.erase(name);
    }

    static bool are_all(const std::vector<float>& costs, float value) {
        return std::ranges::count(costs, value) == std::ssize(costs);
    }

    void price_types() {
        for (std::size_t i = 0; i < model_.areas.size(); ++i) {
            if (i == costs_.areas.size()) costs_.areas.push_back(model_.areas[i].cost);
            price(model_.areas[i].name, costs_.areas[i]);
        }
        finish(costs_.areas, std::ranges::equal(costs_.areas, model_.areas, {}, {}, &blob::Area::cost));
    }

    void price_volumes(const NamedCosts& own) {
        costs_.volumes.resize(model_.volumes.size(), 0);
        for (std::size_t i = 0; i < model_.volumes.size(); ++i) {
            const blob::AreaVolume& volume = model_.volumes[i];
            if (own.contains(volume.name)) costs_.volumes[i] = float(own.at(volume.name));
            for (const std::string& name : names_of(volume.name, model_.areas[volume.area].name))
                price(name, costs_.volumes[i]);
        }
        finish(costs_.volumes, are_all(costs_.volumes, 0));
    }

    void price_links(const NamedCosts& own) {
        costs_.links.resize(layer_.link_names.size(), 1);
        for (std::size_t i = 0; i < layer_.link_names.size(); ++i) {
            const std::string& name = layer_.link_names[i];
            if (own.contains(name)) costs_.links[i] = float(own.at(name));
            price(name, costs_.links[i]);
        }
        finish(costs_.links, are_all(costs_.links, 1));
    }

    void price_kinds() {
        costs_.kinds.resize(kJoinKinds, 1);
        for (const JoinKind kind : kLinkKinds) {
            if (std::ranges::count(layer_.joins, kind, &Join::kind) == 0) continue;
            for (const std::string& name : names_of(kind)) price(name, costs_.kinds[std::size_t(kind)]);
        }
        finish(costs_.kinds, are_all(costs_.kinds, 1));
    }

    const blob::Model& model_;
    blob::Layer& layer_;
    blob::Costs& costs_;
    NamedCosts wanted_;
    std::set<std::string> taken_;
    std::set<std::string>& known_names_;
};

}  // namespace

void set_costs(blob::Model& model, const AgentScenes& scenes, const Settings& settings, Matches& matches) {
    for (blob::Area& area : model.areas) {
        if (settings.area_costs.contains(area.name)) area.cost = float(settings.area_costs.at(area.name));
    }

    std::set<std::string> known_names, wanted_names;
    for (blob::Layer& layer : model.layers) {
        const AgentSettings& agent = settings.agent_of(layer.name);
        NamedCosts wanted = agent.costs;
        wanted.insert(settings.area_costs.begin(), settings.area_costs.end());
        for (const auto& [name, cost] : wanted) wanted_names.insert(name);
        LayerPricer(model, layer, std::move(wanted), known_names).run(scenes.of(agent).costs);
    }

    const std::vector<std::string_view> candidates(known_names.begin(), known_names.end());
    for (const std::string& name : wanted_names) {
        if (known_names.contains(name)) {
            matches.costs.insert(name);
        } else {
            matches.suggestions.emplace(nearest_word(name, candidates));
        }
    }
}

std::set<std::string> cost_names_in(const scene::Scene& scene) {
    std::set<std::string> names(scene.areas.begin(), scene.areas.end());
    const auto add = [&](const auto& more) { names.insert(more.begin(), more.end()); };
    for (const scene::Volume& volume : scene.area_volumes) add(names_of(volume.name, scene.areas[volume.area]));
    for (const scene::Link& link : scene.links) names.insert(link.name);
    for (const JoinKind kind : kLinkKinds) add(names_of(kind));
    return names;
}

}  // namespace navbake::pipeline
