#pragma once

#include <limits>

#include <bitset>
#include "runtime/path/corridor.hpp"

namespace navbake::runtime {

/// What a query may use, and at what price.
///
/// A place is closed if its area type is, or if it is within the agent's radius of a closed volume. No query enters a
/// closed place, but an agent that starts in one may leave it. Where open volumes overlap, the highest cost counts.
class NAVBAKE_API Filter {
public:
    static constexpr float kClosed = std::numeric_limits<float>::infinity();

    /// Starts with the costs that were baked and everything open. It serves the layer and any overlay of it.
    explicit Filter(const Layer& layer, std::pmr::memory_resource* memory = nullptr);
    Filter(const Filter& other);
    Filter(Filter&&) noexcept = default;
    /// The filter of a query takes the settings, and stays with the query's layer.
    Filter& operator=(const Filter& other);

    /// Turns to another snapshot of a live layer, in constant time and without allocating. What has been set stays,
    /// also for new volumes of a type whose cost was set; all else that is new has its baked cost. After this a setter
    /// may allocate.
    void use(const Layer& layer);

    /// The cost of a metre in each area type: above zero, or `kClosed`.
    std::array<float, 256> costs{};

    /// `name` is an area type, which sets all its volumes too, or names volumes as in `set_volume_open`.
    /// False if there is no such thing, or if the cost is not above zero.
    bool set_area_cost(std::string_view name, float cost);
    /// Switches volumes, whatever the state of their type. `door_01` is the volume of that name in every part, and
    /// `dock/door_01` in one; `door` and `dock/door` are all of that type. False if there are none.
    bool set_volume_open(std::string_view name, bool open);
    /// The same for one of `Layer::volumes`, in constant time.
    void set_volume_open(std::size_t index, bool open);
    [[nodiscard]] bool is_volume_open(std::size_t index) const { return cost_of_volume(index) != kClosed; }

    /// Switches the authored links of that name. False if there are none.
    bool set_link_open(std::string_view name, bool open);
    /// Switches all links of a kind, as for an agent that cannot mantle. Portals stay open.
    void set_kind_open(JoinKind kind, bool open) {
        set_.kinds[std::size_t(kind)].is_open = open || kind == JoinKind::portal;
    }
    /// A link costs its length times the cost of its area, its own factor and that of its kind. Both are false for a
    /// factor that is not above zero, for an unknown name, and for portals and bridges, which are ordinary space.
    bool set_link_cost(std::string_view name, float factor);
    bool set_kind_cost(JoinKind kind, float factor);

    /// No metre costs less, off a link or on it.
    [[nodiscard]] double lowest_cost() const;

    /// Whether the link and its kind are switched on.
    [[nodiscard]] bool allows(const StoredJoin& join) const {
        return set_.kinds[std::size_t(join.kind)].is_open && link(join.name).is_open;
    }

    /// The cost of a metre in a region of `layer`. Open space has no area type, and is as cheap as anything.
    [[nodiscard]] double cost_in(const Layer& layer, RegionId region) const {
        if (region == kNoRegion) return lowest_area_cost();
        return cost_in(layer, layer.region(region));
    }
    [[nodiscard]] double cost_in(const Layer& layer, const Region& region) const {
        return cost_in_zone(layer, layer.zone_of(region.id()), region.area());
    }
    /// The same on one of the layer's joins, whether or not `allows` it.
    [[nodiscard]] double cost_on(const Layer& layer, const StoredJoin& join) const {
        // A link's own type holds within a volume too.
        const double metre = std::max<double>(cost_in_zone(layer, layer.zone_of(join), join.area),
                                              join.area != 0 ? costs[join.area] : 0);
        return metre * link_factor(join.name) * kind_factor(std::size_t(join.kind));
    }
    /// The costliest metre along the steps.
    [[nodiscard]] double highest_cost(const Layer& layer, std::span<const Step> steps) const;

    /// Whether an agent may go on from one region to the next: that is open, or no deeper in what is closed.
    [[nodiscard]] bool may_enter(const Layer& layer, RegionId from, RegionId to) const;
    /// Whether it may go through the regions of the steps, from the first on.
    [[nodiscard]] bool may_follow(const Layer& layer, std::span<const Step> steps) const;
    /// Whether it may take one of the layer's joins, and arrive.
    [[nodiscard]] bool may_take(const Layer& layer, const StoredJoin& join) const;
    /// The same, wherever it ends.
    [[nodiscard]] bool may_start(const Layer& layer, const StoredJoin& join) const;

private:
    friend class Query;

    struct Setting {
        /// Zero for the baked one.
        float factor = 0;
        bool is_open = true;
    };

    struct VolumeSetting {
        /// Zero for the cost of its type.
        std::optional<float> cost;
        /// That of the volume for which it was set.
        std::uint32_t stamp = 0;
    };

    /// What the game has set. The lists may be shorter than the layer's.
    struct Settings {
        Storage<VolumeSetting> volumes;
        /// By `Join::name`.
        Storage<Setting> links;
        std::array<Setting, kJoinKinds> kinds{};
        /// The types whose cost counts for their volumes too.
        std::bitset<256> types;
        /// The baked costs of the first `known_areas` types. One of `costs` that differs has been set.
        std::array<float, 256> baked_costs{};
        std::size_t known_areas = 0;
    };

    struct Lowest {
        float volume_cost = kClosed, link_factor = 1;
    };

    /// A region or a join.
    struct Space {
        ZoneId zone;
        std::uint8_t area;
    };

    [[nodiscard]] float cost_of_volume(std::size_t index) const;
    [[nodiscard]] float baked_volume_cost(std::size_t index) const {
        return index < layer_->volume_costs.size() ? layer_->volume_costs[index] : 0;
    }
    [[nodiscard]] Setting link(std::size_t name) const {
        return name < set_.links.size() ? set_.links[name] : Setting{};
    }
    [[nodiscard]] float link_factor(std::size_t name) const;
    [[nodiscard]] float kind_factor(std::size_t kind) const;
    [[nodiscard]] const Lowest& lowest_baked() const;
    [[nodiscard]] double cost_in_zone(const Layer& layer, ZoneId zone, std::uint8_t area) const {
        return zone == 0 ? costs[area] : cost_among_volumes(layer.zones, {zone, area});
    }
    [[nodiscard]] double cost_among_volumes(const Zones& zones, Space space) const;
    [[nodiscard]] double lowest_area_cost() const;
    [[nodiscard]] bool leads_out(const Layer& layer, Space from, Space to) const;
    void set_volume_cost(std::size_t index, float cost);
    template <class Visit>
    bool for_each_volume_named(std::string_view name, Visit&& visit) const;
    template <class Visit>
    bool for_each_link_named(std::string_view name, Visit&& visit);

    const Layer* layer_;
    bool is_in_query_ = false;
    Settings set_;
    /// The lowest that have ever been set, which spares each query a look at every volume and link.
    Lowest lowest_set_;
    /// After `use`, the first query finds these.
    mutable std::optional<Lowest> lowest_baked_;
};

}  // namespace navbake::runtime
