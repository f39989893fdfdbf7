#include "format/sector.hpp"

#include <navbake_generated.h>

namespace navbake::format {
namespace {

/// Null for a blob that is no sector.
const fb::Sector* stored_sector(const Blob& blob) {
    return blob.bytes.empty() ? nullptr : fb::GetBlob(blob.bytes.data())->sector();
}

/// Null if there are none.
const fb::Exits* stored_exits(const Blob& blob, const Layer& layer) {
    const fb::Sector* sector = stored_sector(blob);
    if (sector == nullptr || sector->exits() == nullptr) return nullptr;
    for (const fb::Exits* exits : *sector->exits()) {
        if (std::string_view(exits->layer()->c_str(), exits->layer()->size()) == layer.name) return exits;
    }
    return nullptr;
}

Join link_of(const fb::Exit& exit, const fb::Vec3d& origin) {
    const auto point = [&](const fb::Vec3f& p) {
        return Vec3{origin.x() + p.x(), origin.y() + p.y(), origin.z() + p.z()};
    };
    return {.from = kNoRegion,
            .to = kNoRegion,
            .start_a = point(exit.start_a()),
            .start_b = point(exit.start_b()),
            .end_a = point(exit.end_a()),
            .end_b = point(exit.end_b()),
            .kind = JoinKind(exit.kind()),
            .area = exit.area(),
            .name = exit.name()};
}

bool has_valid_exits(const Blob& blob, const Layer& layer) {
    constexpr double kFarthest = 1e15;
    if (layer.surface && !has_valid_exits(blob, *layer.surface)) return false;
    const fb::Exits* exits = stored_exits(blob, layer);
    if (exits == nullptr) return true;
    std::uint64_t marks = 0;
    for (const fb::Exit* exit : *exits->links()) {
        const Join link = link_of(*exit, *exits->origin());
        for (const Vec3& point : {link.start_a, link.start_b, link.end_a, link.end_b}) {
            if (!Box{{}, {}}.grown(kFarthest).contains(point)) return false;
        }
        if (link.kind > JoinKind::authored || link.area >= layer.areas.size() || link.name > layer.link_names.size())
            return false;
        marks += exit->marks();
    }
    for (const std::uint32_t code : *exits->marks()) {
        if (VolumeMark::of_code(code).volume >= layer.volumes.size()) return false;
    }
    return marks == exits->marks()->size();
}

}  // namespace

std::optional<Sector> sector_of(const Blob& blob) {
    const fb::Sector* sector = stored_sector(blob);
    if (sector == nullptr) return std::nullopt;
    return Sector{.size = sector->size(), .x = sector->x(), .z = sector->z()};
}

std::vector<Exit> exits_of(const Blob& blob, const Layer& layer) {
    std::vector<Exit> exits;
    const fb::Exits* stored = stored_exits(blob, layer);
    if (stored == nullptr) return exits;
    std::uint32_t next_mark = 0;
    for (const fb::Exit* exit : *stored->links()) {
        exits.push_back({link_of(*exit, *stored->origin())});
        for (std::uint32_t i = 0; i < exit->marks(); ++i)
            exits.back().marks.push_back(VolumeMark::of_code(stored->marks()->Get(next_mark++)));
    }
    return exits;
}

bool has_valid_sector(const Blob& blob) {
    const std::optional<Sector> sector = sector_of(blob);
    if (!sector) return true;
    return std::isfinite(sector->size) && sector->size > 0 &&
           std::ranges::all_of(blob.layers, [&](const Layer& layer) { return has_valid_exits(blob, layer); });
}

}  // namespace navbake::format
