#include "format/sector.hpp"

#include "format/fields.hpp"

namespace navbake::format {
namespace {

struct StoredExit {
    std::array<float, 3> start_a, start_b, end_a, end_b;
    std::uint16_t name;
    JoinKind kind;
    std::uint8_t area;
    std::uint32_t marks;
};

/// Those of one layer.
struct StoredExits {
    Vec3 origin;
    std::span<const StoredExit> links;
    std::span<const std::uint32_t> marks;

    [[nodiscard]] Join link_of(const StoredExit& exit) const {
        const auto point = [&](const std::array<float, 3>& p) { return origin + Vec3{p[0], p[1], p[2]}; };
        return {.from = kNoRegion,
                .to = kNoRegion,
                .start_a = point(exit.start_a),
                .start_b = point(exit.start_b),
                .end_a = point(exit.end_a),
                .end_b = point(exit.end_b),
                .kind = exit.kind,
                .area = exit.area,
                .name = exit.name};
    }
};

Table<fields::Sector> stored_sector(Bytes& bytes) {
    return fields::root_of(bytes).table<fields::Sector>(fields::Blob::sector);
}

StoredExits stored_exits(Bytes& bytes, std::string_view layer_name) {
    using enum fields::Exits;
    const Table<fields::Sector> sector = stored_sector(bytes);
    for (std::size_t i = 0, count = sector.count(fields::Sector::exits); i < count; ++i) {
        const auto exits = sector.table<fields::Exits>(fields::Sector::exits, i);
        if (exits.text(layer) == layer_name)
            return {exits.get<Vec3>(origin), exits.records<StoredExit>(links), exits.records<std::uint32_t>(marks)};
    }
    return {};
}

bool has_valid_exits(const Blob& blob, const Layer& layer) {
    constexpr double kFarthest = 1e15;
    if (layer.surface && !has_valid_exits(blob, *layer.surface)) return false;
    Bytes bytes(blob.bytes);
    const StoredExits exits = stored_exits(bytes, layer.name);
    std::uint64_t marks = 0;
    for (const StoredExit& exit : exits.links) {
        const Join link = exits.link_of(exit);
        for (const Vec3& point : {link.start_a, link.start_b, link.end_a, link.end_b}) {
            if (!Box{{}, {}}.grown(kFarthest).contains(point)) return false;
        }
        if (link.kind > JoinKind::authored || link.area >= layer.areas.size() || link.name > layer.link_names.size())
            return false;
        marks += exit.marks;
    }
    for (const std::uint32_t code : exits.marks) {
        if (VolumeMark::of_code(code).volume >= layer.volumes.size()) return false;
    }
    return marks == exits.marks.size() && !bytes.is_malformed();
}

}  // namespace

std::optional<Sector> sector_of(const Blob& blob) {
    using enum fields::Sector;
    Bytes bytes(blob.bytes);
    const Table<fields::Sector> sector = stored_sector(bytes);
    if (!sector) return std::nullopt;
    return Sector{sector.get<double>(size), sector.get<std::int32_t>(x), sector.get<std::int32_t>(z),
                  sector.flag(apart)};
}

std::vector<Exit> exits_of(const Blob& blob, const Layer& layer) {
    Bytes bytes(blob.bytes);
    const StoredExits stored = stored_exits(bytes, layer.name);
    std::vector<Exit> exits;
    std::size_t next_mark = 0;
    for (const StoredExit& exit : stored.links) {
        exits.push_back({stored.link_of(exit)});
        for (std::uint32_t i = 0; i < exit.marks; ++i)
            exits.back().marks.push_back(VolumeMark::of_code(stored.marks[next_mark++]));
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
