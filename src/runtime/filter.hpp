#pragma once

#include "runtime/path/corridor.hpp"

namespace navbake::runtime {

/// What a query may use, and at what price.
class Filter {
public:
    static constexpr float kClosed = std::numeric_limits<float>::infinity();

    /// Starts with the costs that were baked and every link open. It serves the layer and any overlay of it.
    explicit Filter(const Layer& layer);

    /// The cost of a metre in each area type: above zero, or `kClosed`.
    std::array<float, 256> costs{};

    /// False if there is no such area type, or if the cost is not above zero.
    bool set_area_cost(std::string_view name, float cost);
    /// Switches the authored links of that name. False if there are none.
    bool set_link_open(std::string_view name, bool open);
    /// Switches all links of a kind, as for an agent that cannot mantle. Portals stay open.
    void set_kind_open(JoinKind kind, bool open) {
        closed_kinds_[std::size_t(kind)] = !open && kind != JoinKind::portal;
    }

    [[nodiscard]] double lowest_cost() const {
        return *std::min_element(costs.begin(), costs.begin() + layer_->areas.size());
    }
    [[nodiscard]] bool allows(const StoredJoin& join) const {
        return !closed_kinds_[std::size_t(join.kind)] && !closed_links_[join.name];
    }
    /// The cost of a metre in a region of `layer`. Open space has no area type, and is as cheap as anything.
    [[nodiscard]] double cost_in(const Layer& layer, RegionId region) const {
        return region == kNoRegion ? lowest_cost() : costs[layer.region(region).area()];
    }
    /// The costliest metre along the steps.
    [[nodiscard]] double highest_cost(const Layer& layer, std::span<const Step> steps) const;

private:
    const Layer* layer_;
    std::array<bool, std::size_t(JoinKind::authored) + 1> closed_kinds_{};
    /// By `Join::name`.
    std::vector<bool> closed_links_;
};

}  // namespace navbake::runtime
