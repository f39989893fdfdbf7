#include "merge/stages.hpp"

#include <fmt/core.h>

#include <map>

#include "blob/finish.hpp"
#include "blob/link_markers.hpp"
#include "format/joins.hpp"

#include "blob/layer_shapes.hpp"

namespace navbake::merge {
namespace {

[[noreturn]] void refuse(const Placement& part, Exit code, const std::string& cause) {
    throw Error(code, fmt::format("part '{}' {}", part.name, cause));
}

std::string describe(const blob::Layer& layer) {
    const Agent& a = layer.agent;
    if (layer.kind == LayerKind::fly) return fmt::format("'{}' (radius {:g})", layer.name, a.radius);
    return fmt::format("'{}' (radius {:g}, height {:g}, climb {:g}, slope {:g}, gap {:g}, ledge margin {:g})",
                       layer.name, a.radius, a.height, a.climb, a.slope, gap_of(a), ledge_margin_of(a));
}

/// Parts may differ in resolution, but not in who they were baked for.
void check_fits(const Placement& part, const Placement& first) {
    if (part.source->shapes.empty()) refuse(part, Exit::bad_input, "holds no collision geometry; bake it with --part");
    if (part.source->up != first.source->up) {
        refuse(part, Exit::bad_settings,
               fmt::format("has another up axis than '{}'; bake both with the same --up", first.name));
    }
    const auto agents = [](const blob::Model& model) {
        std::string text;
        for (const blob::Layer& layer : model.layers) text += (text.empty() ? "" : ", ") + describe(layer);
        return text;
    };
    if (part.source != first.source && agents(*part.source) != agents(*first.source)) {
        refuse(part, Exit::bad_settings,
               fmt::format("was baked for {}, but '{}' for {}; bake all parts for the same agents",
                           agents(*part.source), first.name, agents(*first.source)));
    }
}

/// The source with its layers in the order of `like`'s, which have the same names. Nothing if it is so already.
std::optional<blob::Model> in_order_of(const blob::Model& like, const blob::Model& source) {
    const auto name = &blob::Layer::name;
    if (std::ranges::equal(source.layers, like.layers, {}, name, name) ||
        !std::ranges::is_permutation(source.layers, like.layers, {}, name, name))
        return std::nullopt;

    blob::Model result = source;
    std::size_t rank = 0;
    for (std::size_t index = 0; index < like.layers.size(); ++index) {
        const auto own = std::ranges::find(source.layers, like.layers[index].name, name);
        result.layers[index] = *own;
        if (own->kind == LayerKind::graph) continue;

        // The shapes of single layers follow their order.
        blob::Model selected{.parts = source.parts, .shapes = std::vector<blob::Shape>(source.shapes.size())};
        blob::select_layer_shapes(selected, std::count_if(source.layers.begin(), own, [](const blob::Layer& layer) {
                                      return layer.kind != LayerKind::graph;
                                  }));
        for (std::size_t part = 0; part < source.parts.size(); ++part) {
            const int common = source.parts[part].shape, of_layer = selected.parts[part].shape;
            if (of_layer != common) result.shapes[common + 1 + rank] = source.shapes[of_layer];
        }
        ++rank;
    }
    return result;
}

Transform in_layer_space(const Placement& part) {
    const Axis up = part.source->up;
    const auto turned = [&](Vec3 axis) { return to_y_up(part.transform.direction(from_y_up(axis, up)), up); };
    Transform result{turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1}), to_y_up(part.transform.origin, up)};

    const auto& layers = part.source->layers;
    if (std::all_of(layers.begin(), layers.end(),
                    [](const blob::Layer& layer) { return layer.kind == LayerKind::fly; }))
        return result;
    if (distance(result.y, {0, 1, 0}) > tolerance::kLooseRatio) {
        refuse(part, Exit::bad_settings,
               "is tilted, and ground parts turn about the up axis only; bake it in its tilted pose instead");
    }
    result.x.y = result.z.y = 0;
    result.y = {0, 1, 0};
    return result;
}

std::string name_within(const Placement& part, const std::string& name) {
    return part.name.empty() || name.empty() ? part.name + name : part.name + "/" + name;
}

class Gatherer {
public:
    explicit Gatherer(const blob::Model& first) : whole{.up = first.up} {
        for (const blob::Layer& layer : first.layers) {
            if (layer.kind != LayerKind::graph) whole.layers.push_back({layer.name, layer.kind, layer.agent});
        }
    }

    void add(const Placement& part) {
        const Stored& stored = store(part);
        const Transform to_layer = in_layer_space(part);
        const auto first_part = static_cast<std::uint32_t>(whole.parts.size());
        for (const blob::Part& inner : part.source->parts) {
            whole.parts.push_back({name_within(part, inner.name),
                                   inner.shape < 0 ? -1 : stored.first_shape + inner.shape, to_layer * inner.to_layer});
        }

        const auto first_volume = std::uint32_t(whole.volumes.size());
        for (const blob::AreaVolume& source : part.source->volumes) {
            blob::AreaVolume& volume = whole.volumes.emplace_back(source);
            volume.name = name_within(part, volume.name);
            volume.area = stored.areas[volume.area];
            for (Triangle& triangle : volume.triangles) triangle = to_layer(triangle);
            volume.bounds = bounds_of(volume.triangles);
        }
        whole.format_version = std::min(whole.format_version, part.source->format_version);

        std::size_t index = 0;
        for (const blob::Layer& layer : part.source->layers) {
            if (layer.kind == LayerKind::graph) continue;
            blob::Layer& target = whole.layers[index];
            target.open_outside = target.open_outside || layer.open_outside;
            target.bounds.add(to_layer(layer.bounds));
            for (const Triangle& triangle : layer.occluders) target.occluders.push_back(to_layer(triangle));

            // The result must not depend on which part comes first.
            if (layer.kind == LayerKind::walk && layer.agent.cell < target.agent.cell) target.agent = layer.agent;
            target.jumps = max(target.jumps, layer.jumps);
            if (layer.kind == LayerKind::walk) {
                add_marks(layer, first_volume, region_counts_[index], target);
                add_jumps(layer, to_layer, stored, region_counts_[index], target);
            }
            for (const blob::Frame& frame : layer.frames) {
                if (frame.derived) continue;
                region_counts_[index] += layer.pieces[frame.piece].size();
                target.frames.push_back(
                    {to_layer * frame.to_layer, stored.pieces[index].at(frame.piece), first_part + frame.part});
            }
            for (Join join : blob::link_markers_of(layer)) {
                for (Vec3* point : {&join.start_a, &join.start_b, &join.end_a, &join.end_b}) *point = to_layer(*point);
                join.area = stored.areas[join.area];
                if (join.name != 0) join.name = 1 + index_in(target.link_names, layer.link_names[join.name - 1]);
                target.link_markers.push_back(join);
            }
            add_costs(*part.source, layer, stored, first_volume, target);
            ++index;
        }
    }

    blob::Model whole;

private:
    /// Where one source's records went.
    struct Stored {
        int first_shape = 0;
        std::vector<std::uint8_t> areas;
        std::vector<std::map<std::uint32_t, std::uint32_t>> pieces;
    };

    static std::size_t index_in(std::vector<std::string>& names, const std::string& name) {
        const std::size_t index = std::find(names.begin(), names.end(), name) - names.begin();
        if (index == names.size()) names.push_back(name);
        return index;
    }

    /// `first` is the id that the part's first region gets.
    static void add_marks(const blob::Layer& source, std::uint32_t first_volume, RegionId first, blob::Layer& target) {
        const std::vector<RegionId> firsts = blob::first_regions(source);
        for (std::size_t f = 0; f < source.frames.size(); ++f) {
            if (source.frames[f].derived) continue;
            const auto end = source.marks.lower_bound(firsts[f + 1]);
            for (auto entry = source.marks.lower_bound(firsts[f]); entry != end; ++entry) {
                blob::Marks& marks = target.marks[first + entry->first - firsts[f]] = entry->second;
                for (VolumeMark& mark : marks) mark.volume += first_volume;
            }
            first += firsts[f + 1] - firsts[f];
        }
    }

    /// A jump is placed by its points, so all of a source's may name its first region.
    static void add_jumps(const blob::Layer& source, const Transform& to_layer, const Stored& stored, RegionId first,
                          blob::Layer& target) {
        for (Join jump : source.joins) {
            if (!format::is_jump(jump.kind)) continue;
            for (Vec3* point : {&jump.start_a, &jump.start_b, &jump.end_a, &jump.end_b}) *point = to_layer(*point);
            jump.from = jump.to = first;
            jump.area = stored.areas[jump.area];
            target.joins.push_back(jump);
        }
    }

    /// Where parts disagree on a type, a link's name or a kind, the highest cost counts.
    void add_costs(const blob::Model& model, const blob::Layer& source, const Stored& stored,
                   std::uint32_t first_volume, blob::Layer& target) const {
        const blob::Costs& own = source.costs;
        blob::Costs& costs = target.costs;
        const auto raise = [](std::vector<float>& all, std::size_t index, float cost) {
            all.resize(std::max(all.size(), index + 1));
            all[index] = std::max(all[index], cost);
        };
        for (std::size_t area = 0; area < stored.areas.size(); ++area)
            raise(costs.areas, stored.areas[area], area < own.areas.size() ? own.areas[area] : model.areas[area].cost);
        for (std::size_t link = 0; link < source.link_names.size(); ++link)
            raise(costs.links, index_in(target.link_names, source.link_names[link]),
                  link < own.links.size() ? own.links[link] : 1);
        for (std::size_t kind = 0; kind < own.kinds.size(); ++kind) raise(costs.kinds, kind, own.kinds[kind]);

        costs.volumes.resize(whole.volumes.size());
        std::ranges::copy(own.volumes, costs.volumes.begin() + first_volume);
    }

    const Stored& store(const Placement& part) {
        const auto [entry, is_new] = stored_.try_emplace(part.source);
        Stored& stored = entry->second;
        if (!is_new) return stored;

        for (const blob::Area& area : part.source->areas) {
            const std::size_t index = index_in(area_names_, area.name);
            if (index > UINT8_MAX) refuse(part, Exit::limit_passed, "brings the area types past 256; use fewer");
            if (index == whole.areas.size() || index == 0) {
                whole.areas.resize(area_names_.size());
                whole.areas[index] = area;
            }
            stored.areas.push_back(static_cast<std::uint8_t>(index));
        }
        const auto rename = [&](std::vector<std::uint8_t>& areas) {
            for (std::uint8_t& area : areas) area = stored.areas[area];
        };

        stored.first_shape = static_cast<int>(whole.shapes.size());
        for (const blob::Shape& source : part.source->shapes) {
            blob::Shape& shape = whole.shapes.emplace_back(source);
            rename(shape.areas);
            for (blob::Volume& volume : shape.volumes) volume.area = volume.area < 0 ? -1 : stored.areas[volume.area];
        }
        for (const blob::Layer& layer : part.source->layers) {
            if (layer.kind == LayerKind::graph) continue;
            std::vector<blob::Piece>& pieces = whole.layers[stored.pieces.size()].pieces;
            auto& indices = stored.pieces.emplace_back();
            for (const blob::Frame& frame : layer.frames) {
                if (frame.derived || !indices.try_emplace(frame.piece, std::uint32_t(pieces.size())).second) continue;
                rename(pieces.emplace_back(layer.pieces[frame.piece]).areas);
            }
        }
        return stored;
    }

    std::map<const blob::Model*, Stored> stored_;
    /// By layer.
    std::map<std::size_t, RegionId> region_counts_;
    std::vector<std::string> area_names_{"default"};
};

}  // namespace

blob::Model gather(std::span<const Placement> placements) {
    if (placements.empty()) throw Error(Exit::bad_settings, "there are no parts to merge");
    Gatherer gatherer(*placements.front().source);
    std::map<const blob::Model*, std::optional<blob::Model>> reordered;
    for (Placement part : placements) {
        const auto [entry, is_new] = reordered.try_emplace(part.source);
        if (is_new) entry->second = in_order_of(*placements.front().source, *part.source);
        if (entry->second) part.source = &*entry->second;
        check_fits(part, placements.front());
        gatherer.add(part);
    }
    if (gatherer.whole.layers.empty())
        refuse(placements.front(), Exit::bad_input, "has no walk or fly layer; bake it with --part");
    return std::move(gatherer.whole);
}

}  // namespace navbake::merge
