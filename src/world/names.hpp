#pragma once

#include <map>
#include <string>
#include <utility>

#include "format/layer.hpp"

namespace navbake::world {

using format::ZoneId;

/// In rising order, and each volume once.
using Marks = std::vector<VolumeMark>;

/// The area types, link names, volumes and zones of a world, which all its live layers share. Types and link names
/// only ever grow in number. Where blobs bake different costs for one, the highest counts.
class Names {
public:
    explicit Names(std::pmr::memory_resource* memory);

    /// Whether so many more types and link names would fit, were all of them new.
    [[nodiscard]] bool has_room_for(std::span<const format::Area> areas, std::size_t link_names) const;

    /// Each finds or adds its name. A cost of zero leaves the cost as it is.
    std::uint8_t area(std::string_view name, float cost = 0);
    /// The value for `Join::name`.
    std::uint16_t link(std::string_view name, float cost);
    void add_kind_costs(std::span<const float> costs);

    /// Returns the index. A cost of zero stands for that of the type.
    std::uint32_t add_volume(std::string_view name, std::uint8_t area, float cost);
    /// Forgets the zones that mark the volume, so the same update must remake their regions.
    void place_volume(std::uint32_t index, const Box& bounds);
    void remove_volume(std::uint32_t index);
    [[nodiscard]] const format::AreaVolume& volume(std::uint32_t index) const { return volumes_[index]; }

    /// `marks` may be in any order, and name a volume twice.
    ZoneId zone(Marks marks);
    [[nodiscard]] const Marks& marks(ZoneId zone) const { return zone_marks_[zone]; }

    /// What a layer's views of the names point into.
    struct Tables;
    /// The same object for as long as nothing changes.
    [[nodiscard]] const std::shared_ptr<const Tables>& tables();
    /// Sets the layer's names, costs and zones. They last as long as `tables()` of this moment.
    void describe(format::Layer& layer);

private:
    using Text = std::shared_ptr<const std::string>;
    struct Named {
        Text name;
        float cost = 0;
    };

    std::size_t index_in(std::vector<Named>& list, std::string_view name, float cost);
    void forget_zones_of(std::uint32_t volume);

    std::pmr::memory_resource* memory_;
    std::vector<Named> areas_, links_, volume_names_;
    std::vector<float> kind_costs_;

    std::vector<format::AreaVolume> volumes_;
    std::vector<std::vector<ZoneId>> zones_of_volume_;
    std::vector<std::uint32_t> vacant_volumes_;
    std::uint32_t stamp_ = 0;

    std::vector<Marks> zone_marks_{{}};
    std::map<Marks, ZoneId> zones_{{{}, 0}};
    std::vector<ZoneId> vacant_zones_;

    /// Null after a change.
    std::shared_ptr<const Tables> tables_;
};

}  // namespace navbake::world
