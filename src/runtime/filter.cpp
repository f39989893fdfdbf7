#include "runtime/filter.hpp"

namespace navbake::runtime {

Filter::Filter(const Layer& layer)
    : layer_(layer.base != nullptr ? layer.base : &layer), closed_links_(layer.link_names.size() + 1) {
    costs.fill(1);
    for (std::size_t i = 0; i < layer.areas.size(); ++i) costs[i] = layer.areas[i].cost;
}

bool Filter::set_area_cost(std::string_view name, float cost) {
    const auto area = std::ranges::find(layer_->areas, name, &Area::name);
    if (area == layer_->areas.end() || !(cost > 0)) return false;
    costs[area - layer_->areas.begin()] = cost;
    return true;
}

bool Filter::set_link_open(std::string_view name, bool open) {
    bool found = false;
    for (std::size_t i = 0; i < layer_->link_names.size(); ++i) {
        if (layer_->link_names[i] == name) {
            closed_links_[i + 1] = !open;
            found = true;
        }
    }
    return found;
}

double Filter::highest_cost(const Layer& layer, std::span<const Step> steps) const {
    double highest = 0;
    for (const Step& step : steps) highest = std::max(highest, cost_in(layer, step.region));
    return highest;
}

}  // namespace navbake::runtime
