#include "runtime/filter.hpp"

namespace navbake::runtime {
namespace {

bool is_same_name(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? char(c - 'A' + 'a') : c; };
    return std::ranges::equal(a, b, {}, lower, lower);
}

/// Splits `dock/door_01` into `dock` and `door_01`.
std::pair<std::string_view, std::string_view> split_off_parts(std::string_view name) {
    const std::size_t slash = name.rfind('/');
    if (slash == std::string_view::npos) return {{}, name};
    return {name.substr(0, slash), name.substr(slash + 1)};
}

/// Whether `parts`, such as `station/dock/airlock`, has the run `wanted`, such as `dock`.
bool lies_in(std::string_view parts, std::string_view wanted) {
    for (std::size_t at = 0; at + wanted.size() <= parts.size(); ++at) {
        const std::size_t end = at + wanted.size();
        const bool is_whole = (at == 0 || parts[at - 1] == '/') && (end == parts.size() || parts[end] == '/');
        if (is_whole && is_same_name(parts.substr(at, wanted.size()), wanted)) return true;
    }
    return false;
}

bool is_factor(float factor) { return factor > 0 && factor != Filter::kClosed; }

bool is_ordinary_space(JoinKind kind) { return kind == JoinKind::portal || kind == JoinKind::bridge; }

}  // namespace

Filter::Filter(const Layer& layer, std::pmr::memory_resource* memory)
    : layer_(&layer),
      set_{.volumes = Storage<VolumeSetting>(layer.volumes.size(), memory),
           .links = Storage<Setting>(layer.link_names.size() + 1, memory)} {
    costs.fill(1);
    use(layer);
    lowest_baked_ = lowest_baked();
}

Filter::Filter(const Filter& other)
    : costs(other.costs),
      layer_(other.layer_),
      set_(other.set_),
      lowest_set_(other.lowest_set_),
      lowest_baked_(other.lowest_baked_) {}

Filter& Filter::operator=(const Filter& other) {
    if (this == &other) return *this;
    costs = other.costs;
    set_ = other.set_;
    lowest_set_ = other.lowest_set_;
    if (is_in_query_) {
        use(*layer_);
    } else {
        layer_ = other.layer_;
        lowest_baked_ = other.lowest_baked_;
    }
    return *this;
}

void Filter::use(const Layer& layer) {
    layer_ = layer.base != nullptr ? layer.base : &layer;
    lowest_baked_.reset();
    const std::size_t count = std::min(layer.areas.size(), costs.size());
    for (std::size_t type = 0; type < count; ++type) {
        const bool is_set = type < set_.known_areas && (set_.types[type] || costs[type] != set_.baked_costs[type]);
        set_.baked_costs[type] = layer.areas[type].cost;
        if (!is_set) costs[type] = layer.areas[type].cost;
    }
    set_.known_areas = std::max(set_.known_areas, count);
}

// ---- Areas and volumes

float Filter::cost_of_volume(std::size_t index) const {
    const AreaVolume& volume = layer_->volumes[index];
    float cost = set_.types[volume.area] ? 0 : baked_volume_cost(index);
    if (index < set_.volumes.size() && set_.volumes[index].stamp == volume.stamp)
        cost = set_.volumes[index].cost.value_or(cost);
    return cost != 0 ? cost : costs[volume.area];
}

template <class Visit>
bool Filter::for_each_volume_named(std::string_view name, Visit&& visit) const {
    const auto [wanted_parts, wanted] = split_off_parts(name);
    bool found = false;
    for (std::size_t index = 0; index < layer_->volumes.size(); ++index) {
        const AreaVolume& volume = layer_->volumes[index];
        if (volume.name.empty() && volume.bounds.empty()) continue;  // vacant
        const auto [parts, own] = split_off_parts(volume.name);
        if (!is_same_name(own, wanted) && !is_same_name(layer_->areas[volume.area].name, wanted)) continue;
        if (!wanted_parts.empty() && !lies_in(parts, wanted_parts)) continue;
        visit(index);
        found = true;
    }
    return found;
}

void Filter::set_volume_cost(std::size_t index, float cost) {
    if (index >= set_.volumes.size()) set_.volumes.resize(layer_->volumes.size());
    set_.volumes[index] = {cost, layer_->volumes[index].stamp};
    if (cost > 0) lowest_set_.volume_cost = std::min(lowest_set_.volume_cost, cost);
}

bool Filter::set_area_cost(std::string_view name, float cost) {
    if (!(cost > 0)) return false;
    const auto area = std::ranges::find_if(layer_->areas, [&](const Area& a) { return is_same_name(a.name, name); });
    if (area == layer_->areas.end())
        return for_each_volume_named(name, [&](std::size_t index) { set_volume_cost(index, cost); });
    const auto type = std::size_t(area - layer_->areas.begin());
    costs[type] = cost;
    set_.types.set(type);
    for (std::size_t index = 0; index < std::min(set_.volumes.size(), layer_->volumes.size()); ++index) {
        if (layer_->volumes[index].area == type) set_.volumes[index] = {};
    }
    return true;
}

bool Filter::set_volume_open(std::string_view name, bool open) {
    return for_each_volume_named(name, [&](std::size_t index) { set_volume_open(index, open); });
}

void Filter::set_volume_open(std::size_t index, bool open) {
    if (!open) return set_volume_cost(index, kClosed);
    if (is_volume_open(index)) return;
    set_volume_cost(index, baked_volume_cost(index));
    if (!is_volume_open(index)) set_volume_cost(index, layer_->areas[layer_->volumes[index].area].cost);
}

// ---- Links

template <class Visit>
bool Filter::for_each_link_named(std::string_view name, Visit&& visit) {
    bool found = false;
    for (std::size_t i = 0; i < layer_->link_names.size(); ++i) {
        if (!is_same_name(layer_->link_names[i], name)) continue;
        if (i + 1 >= set_.links.size()) set_.links.resize(layer_->link_names.size() + 1);
        visit(set_.links[i + 1]);
        found = true;
    }
    return found;
}

bool Filter::set_link_open(std::string_view name, bool open) {
    return for_each_link_named(name, [&](Setting& link) { link.is_open = open; });
}

bool Filter::set_link_cost(std::string_view name, float factor) {
    return is_factor(factor) && for_each_link_named(name, [&](Setting& link) {
               link.factor = factor;
               lowest_set_.link_factor = std::min(lowest_set_.link_factor, factor);
           });
}

bool Filter::set_kind_cost(JoinKind kind, float factor) {
    if (!is_factor(factor) || is_ordinary_space(kind)) return false;
    set_.kinds[std::size_t(kind)].factor = factor;
    return true;
}

float Filter::link_factor(std::size_t name) const {
    if (link(name).factor != 0) return link(name).factor;
    return name > 0 && name <= layer_->link_costs.size() ? layer_->link_costs[name - 1] : 1;
}

float Filter::kind_factor(std::size_t kind) const {
    if (set_.kinds[kind].factor != 0) return set_.kinds[kind].factor;
    const std::span<const float> baked = layer_->kind_costs;
    return kind < baked.size() && is_factor(baked[kind]) && !is_ordinary_space(JoinKind(kind)) ? baked[kind] : 1;
}

// ---- Costs

const Filter::Lowest& Filter::lowest_baked() const {
    if (lowest_baked_) return *lowest_baked_;
    Lowest lowest;
    for (const float cost : layer_->volume_costs) {
        if (cost > 0) lowest.volume_cost = std::min(lowest.volume_cost, cost);
    }
    for (const float factor : layer_->link_costs) lowest.link_factor = std::min(lowest.link_factor, factor);
    return lowest_baked_.emplace(lowest);
}

double Filter::lowest_area_cost() const {
    const float of_types = *std::min_element(costs.begin(), costs.begin() + std::max<std::size_t>(set_.known_areas, 1));
    return std::min({lowest_set_.volume_cost, lowest_baked().volume_cost, of_types});
}

double Filter::lowest_cost() const {
    float of_kinds = 1;
    for (std::size_t kind = 0; kind < kJoinKinds; ++kind) of_kinds = std::min(of_kinds, kind_factor(kind));
    return lowest_area_cost() * std::min(lowest_set_.link_factor, lowest_baked().link_factor) * of_kinds;
}

double Filter::cost_among_volumes(const Zones& zones, Space space) const {
    float highest = 0;
    zones.for_each_mark(space.zone, [&](VolumeMark mark) {
        const float cost = cost_of_volume(mark.volume);
        if (mark.is_inside || cost == kClosed) highest = std::max(highest, cost);
    });
    return highest > 0 ? highest : costs[space.area];
}

double Filter::highest_cost(const Layer& layer, std::span<const Step> steps) const {
    double highest = 0;
    for (const Step& step : steps) highest = std::max(highest, cost_in(layer, step.region));
    return highest;
}

// ---- Leaving what is closed

/// An agent in the margin of a closed volume may not go into the volume, or it would pass through a door that it
/// merely stands next to.
bool Filter::leads_out(const Layer& layer, Space from, Space to) const {
    if (cost_in_zone(layer, to.zone, to.area) != kClosed) return true;
    const Zones& zones = layer.zones;
    const auto is_entered = [&](VolumeMark mark) {
        const auto is_as_deep = [&](VolumeMark own) { return own.volume == mark.volume && own >= mark; };
        return !is_volume_open(mark.volume) && !zones.any_mark(from.zone, is_as_deep);
    };
    if (zones.any_mark(to.zone, is_entered)) return false;
    const bool has_own_type = !zones.any_mark(to.zone, [](VolumeMark mark) { return mark.is_inside; });
    return !has_own_type || costs[to.area] != kClosed || to.area == from.area;
}

bool Filter::may_enter(const Layer& layer, RegionId from, RegionId to) const {
    if (to == kNoRegion) return true;
    if (from == kNoRegion) return cost_in(layer, to) != kClosed;
    const auto space = [&](RegionId id) { return Space{layer.zone_of(id), layer.region(id).area()}; };
    return leads_out(layer, space(from), space(to));
}

bool Filter::may_follow(const Layer& layer, std::span<const Step> steps) const {
    const auto is_refused = [&](const Step& a, const Step& b) { return !may_enter(layer, a.region, b.region); };
    return std::ranges::adjacent_find(steps, is_refused) == steps.end();
}

bool Filter::may_take(const Layer& layer, const StoredJoin& join) const {
    return may_start(layer, join) && may_enter(layer, join.from, join.to);
}

bool Filter::may_start(const Layer& layer, const StoredJoin& join) const {
    if (!allows(join)) return false;
    const Space start{layer.zone_of(join.from), layer.region(join.from).area()};
    if (join.kind == JoinKind::portal) return true;
    const bool is_own_type_closed = join.area != 0 && join.area != start.area && costs[join.area] == kClosed;
    return !is_own_type_closed && leads_out(layer, start, {layer.zone_of(join), join.area});
}

}  // namespace navbake::runtime
