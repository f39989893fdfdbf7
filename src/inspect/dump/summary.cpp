
#include <fmt/core.h>

#include "format/sector.hpp"
#include "inspect/dump/sections.hpp"
#include "inspect/plain_text.hpp"
#include "inspect/statistics.hpp"
#include "support/error.hpp"
#include "support/wording.hpp"

namespace navbake::inspect {
namespace {

constexpr std::size_t kShortList = 8;

std::string row(std::string_view label, std::string_view text) { return fmt::format("  {:<13}{}\n", label, text); }

std::string list(std::string_view label, std::size_t count, bool full,
                 const std::function<std::string(std::size_t)>& item) {
    const std::size_t shown = full ? count : std::min(count, kShortList);
    std::string rows;
    for (std::size_t i = 0; i < shown; ++i) rows += row(i == 0 ? label : "", item(i));
    if (shown < count) rows += row("", fmt::format("and {} more; --full lists them", count - shown));
    return rows;
}

std::string section_rows(std::span<const Section> sections) {
    const auto total = double(total_of(sections));
    return list("sections", sections.size(), true, [&](std::size_t i) {
        const auto [name, bytes] = sections[i];
        return fmt::format("{:<11}{:>10} bytes {:>5.1f}%", name, bytes, 100 * double(bytes) / total);
    });
}

std::string settings_rows(std::string_view settings) {
    std::string rows;
    for (const std::string_view line : lines_of(settings)) {
        if (!line.empty()) rows += row(rows.empty() ? "settings" : "", one_line(line));
    }
    return rows;
}

std::string agent_text(const Layer& layer) {
    const Agent& a = layer.agent;
    if (layer.kind == LayerKind::fly) return fmt::format("radius {:g}, cell {:g}", a.radius, a.cell);
    return fmt::format("radius {:g}, height {:g}, climb {:g}, slope {:g}, cell {:g} by {:g}", a.radius, a.height,
                       a.climb, a.slope, a.cell, a.cell_height);
}

std::string size_text(LayerKind kind, const RegionTotals& totals) {
    std::string measure = measure_text(kind, totals.measure);
    if (kind == LayerKind::graph) return measure;
    return measure + " in " + counted(totals.regions, "region");
}

std::string place_rows(std::string_view label, const Layer& layer, std::span<const Place> places, bool full) {
    return list(label, places.size(), full, [&](std::size_t i) {
        const Place& place = places[i];
        return fmt::format("#{}: {}, at {}", place.component, size_text(layer.kind, place.totals),
                           to_string(from_y_up(place.totals.position, layer.up)));
    });
}

std::string component_rows(const Layer& layer, const LayerStatistics& statistics, bool full) {
    const OneWayPlaces one_way = one_way_places(layer);
    return row("components", std::to_string(layer.component_count)) +
           place_rows("islands", layer, islands_of(statistics), full) +
           place_rows("no way in", layer, one_way.no_way_in, full) + place_rows("traps", layer, one_way.traps, full);
}

std::string volume_rows(const Layer& layer, bool full) {
    return list("volumes", layer.volumes.size(), full, [&](std::size_t i) {
        const format::AreaVolume& volume = layer.volumes[i];
        return fmt::format("{} ({}), at {}", one_line(volume.name), one_line(layer.areas[volume.area].name),
                           to_string(from_y_up(volume.bounds.centre(), layer.up)));
    });
}

std::string link_rows(const Layer& layer, bool full) {
    const std::vector<NamedLink> links = named_links(layer);
    return list("named links", links.size(), full, [&](std::size_t i) {
        const NamedLink& link = links[i];
        if (!link.join) return one_line(link.name) + ": left out";
        return fmt::format("{}: {} to {}, {}", one_line(link.name), to_string(from_y_up(link.join->start_a, layer.up)),
                           to_string(from_y_up(link.join->end_a, layer.up)), link.is_two_way ? "both ways" : "one way");
    });
}

std::string storage_rows(const LayerStorage& storage, std::size_t regions) {
    const std::size_t bytes = total_of(storage.sections);
    const double each = double(bytes) / double(std::max<std::size_t>(regions, 1));
    std::string rows = row("bytes", fmt::format("{}, or {:.1f} a region", bytes, each));
    rows += section_rows(storage.sections);
    rows += row("link array", fmt::format("{} entries stored as {}; sharing saves {} bytes", storage.link_entries,
                                          storage.stored_link_entries, storage.link_bytes_saved));
    if (storage.palette_entries > 0) {
        rows += row("normals", fmt::format("{} from a palette of {}, which saves {} bytes", storage.normals,
                                           storage.palette_entries, storage.palette_bytes_saved));
    } else if (storage.normals > 0) {
        rows += row("normals", fmt::format("{}; a palette would not be smaller", storage.normals));
    }
    return rows;
}

}  // namespace

std::string blob_summary(const format::Blob& blob, bool full) {
    std::string text = fmt::format("navbake blob, format {}, {} bytes, {} up\n", blob.format_version, blob.bytes.size(),
                                   "XYZ"[int(blob.up)]);
    if (const std::optional<format::Sector> sector = format::sector_of(blob)) {
        const auto [first, second] = sector->in_input(blob.up);
        text += row("sector", fmt::format("{},{} of {:g} m{}", first, second, sector->size,
                                          sector->is_apart ? ", baked apart" : ""));
    }
    text += section_rows(sections_of(blob));
    text += settings_rows(blob.settings);
    text += list("parts", blob.parts.size(), full, [&](std::size_t i) {
        const format::Part& part = blob.parts[i];
        return fmt::format("#{}: {} at {}", i, part.name.empty() ? "unnamed" : one_line(part.name),
                           to_string(from_y_up(part.to_layer.origin, blob.up)));
    });
    text += list("warnings", blob.notes.size(), full, [&](std::size_t i) {
        const format::Note& note = blob.notes[i];
        return fmt::format("{} (at {})", one_line(note.text), to_string(from_y_up(note.position, blob.up)));
    });
    return text;
}

std::string layer_summary(const format::Blob& blob, const Layer& layer, bool full) {
    const LayerStatistics statistics = statistics_of(layer);
    const LayerStorage storage = storage_of(blob, layer);
    const Box bounds = from_y_up(layer.bounds, layer.up);

    std::string text = fmt::format("\nlayer \"{}\" ({})\n", one_line(layer.name), navbake::name_of(layer.kind));
    text += row("agent", agent_text(layer));
    text += row("bounds", fmt::format("{} to {}{}", to_string(bounds.lo), to_string(bounds.hi),
                                      layer.open_outside ? ", and open beyond" : ""));
    text += row("size", size_text(layer.kind, statistics.all));
    text += row("links", fmt::format("{} directed, with {} seams and {} joins", statistics.links, layer.seams.size(),
                                     layer.joins.size()));
    if (format::sector_of(blob)) text += row("exits", std::to_string(format::exits_of(blob, layer).size()));
    if (layer.kind == LayerKind::walk) text += row("open edges", std::to_string(statistics.open_edges));
    if (layer.frames.size() > 1) {
        text += row("frames", fmt::format("{}, placing {} pieces", layer.frames.size(), storage.pieces));
    }
    if (layer.areas.size() > 1) {
        text += list("area types", layer.areas.size(), full, [&](std::size_t i) {
            return fmt::format("{} (cost {:g}): {}", one_line(layer.areas[i].name), layer.areas[i].cost,
                               size_text(layer.kind, statistics.areas[i]));
        });
    }
    text += volume_rows(layer, full) + link_rows(layer, full);
    return text + component_rows(layer, statistics, full) + storage_rows(storage, statistics.all.regions);
}

}  // namespace navbake::inspect
