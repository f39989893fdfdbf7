// The surface of a sector is baked up to its borders, which both neighbours therefore cut at the same samples.
// What leads across a border comes from further bakes, of the strips along the borders and the ends of links.

#include "blob/file.hpp"
#include "pipeline/markup/markup_scene.hpp"
#include "pipeline/plan/slice.hpp"
#include "pipeline/stages.hpp"
#include "sectors/borders.hpp"
#include "sectors/sectors.hpp"

namespace navbake::pipeline {
namespace {

/// A cell on the ground has this many samples along it, or a multiple.
constexpr double kSamplesInCell = 6;

AgentScenes joined(std::span<const AgentScenes> pieces, const Settings& settings, Axis up) {
    AgentScenes whole{.common = {.scene = {.up = up}}};
    for (const AgentSettings& agent : settings.agents) {
        const auto differs = [&](const AgentScenes& piece) { return piece.own.contains(agent.name); };
        if (std::ranges::any_of(pieces, differs)) whole.own[agent.name] = whole.common;
    }
    for (const AgentScenes& piece : pieces) {
        append(whole.common, piece.common);
        for (auto& [name, own] : whole.own) append(own, piece.of({.name = name}));
    }
    return whole;
}

/// Leaves the triangles that are over one of the boxes, cut to them.
void keep_over(scene::Scene& scene, std::span<const Box> boxes) {
    const scene::Scene whole = scene;
    scene.triangles.clear();
    scene.triangle_areas.clear();
    for (scene::Object& object : scene.objects) {
        const std::uint32_t first = std::exchange(object.first, std::uint32_t(scene.triangles.size()));
        for (std::uint32_t index = first; index < first + object.count; ++index) {
            Triangle triangle = whole.triangles[index];
            for (Vec3& corner : triangle) corner = to_y_up(corner, scene.up);
            for (const Box& box : boxes) {
                for (Triangle part : sectors::clipped(triangle, box)) {
                    for (Vec3& corner : part) corner = from_y_up(corner, scene.up);
                    scene.triangles.push_back(part);
                    scene.triangle_areas.push_back(whole.triangle_areas[index]);
                }
            }
        }
        object.count = std::uint32_t(scene.triangles.size()) - object.first;
    }
}

/// Four boxes that reach `width` to either side of the column's borders.
std::vector<Box> strips_round(const Box& column, double width) {
    const Box outer = column.grown(width), inner = column.grown(-width);
    if (inner.empty()) return {outer};
    std::vector<Box> strips(4, outer);
    strips[0].hi.x = strips[2].lo.x = strips[3].lo.x = inner.lo.x;
    strips[1].lo.x = strips[2].hi.x = strips[3].hi.x = inner.hi.x;
    strips[2].hi.z = inner.lo.z;
    strips[3].lo.z = inner.hi.z;
    return strips;
}

class SectorBaker {
public:
    explicit SectorBaker(const Slice& slice)
        : slice_(slice),
          settings_(from_toml(slice.settings)),
          halo_(settings_),
          up_(slice.up),
          column_(sectors::column_of({slice.square.x, slice.square.z}, slice.square.size)) {}

    [[nodiscard]] Baked bake() const {
        std::vector<AgentScenes> pieces = slice_.pieces;
        // The exits must number area types as the sector does, so it takes the types of the distant pieces too.
        for (const AgentScenes& distant : slice_.distant_pieces)
            pieces.push_back({.common = {.scene = {.areas = distant.common.scene.areas}}});
        Baked baked = bake_window(joined(pieces, settings_, up_), settings_, column_);
        const blob::File own = blob::File::of(std::move(baked.blob));
        baked.blob = blob::write(sectors::cut_one(*own, slice_.square, find_exits(*own)));
        std::erase_if(baked.warnings, [&](const Warning& warning) {
            return warning.position && !column_.contains(to_y_up(*warning.position, up_));
        });
        return baked;
    }

private:
    [[nodiscard]] Baked bake_window(AgentScenes scenes, const Settings& settings, const Box& window) const {
        // All sectors share one grid, so the window goes out to its next lines.
        const auto on_grid = [&](const Agent& agent, LayerKind mode) {
            const bool flies = mode == LayerKind::fly;
            const double step = flies ? agent.cell : agent.cell / kSamplesInCell;
            Box box = intersection(window, flies ? slice_.flight : slice_.ground);
            if (box.empty()) box = {flat(window.lo), flat(window.lo)};
            for (int axis = 0; axis < 3; axis += flies ? 1 : 2) {
                box.lo[axis] = std::floor(box.lo[axis] / step + tolerance::kTransform) * step;
                box.hi[axis] = std::ceil(box.hi[axis] / step - tolerance::kTransform) * step;
            }
            return box;
        };
        Baked baked;
        bake_scenes(std::move(scenes), {.settings = settings, .window = on_grid}, baked);
        return baked;
    }

    /// Neighbours simplify their walls differently, so an exit that ends right at a wall may miss the other's surface.
    /// Those of a wider agent keep clear of that, and those of the agent itself serve the narrow places.
    [[nodiscard]] sectors::Exits find_exits(const format::Blob& own) const {
        std::vector<AgentScenes> pieces = slice_.pieces;
        pieces.insert(pieces.end(), slice_.distant_pieces.begin(), slice_.distant_pieces.end());
        AgentScenes scenes = joined(pieces, settings_, up_);

        Box window;
        std::vector<Box> boxes;
        if (std::ranges::any_of(settings_.agents, [](auto& a) { return a.jump_down + a.jump_across + a.mantle > 0; })) {
            window = column_.grown(halo_.landing);
            boxes = strips_round(column_, halo_.geometry);
        }
        for (const scene::Link& link : scenes.common.scene.links) {
            const std::array ends{to_y_up(link.from, up_), to_y_up(link.to, up_)};
            const auto is_inside = [&](Vec3 end) { return column_.grown(-halo_.landing).contains(end); };
            if (std::ranges::all_of(ends, is_inside)) continue;
            for (const Vec3& end : ends) {
                const Box shaft{{end.x, -kHuge, end.z}, {end.x, kHuge, end.z}};
                window.add(shaft.grown(halo_.landing));
                boxes.push_back(shaft.grown(halo_.geometry));
            }
        }
        if (boxes.empty()) return {};
        keep_over(scenes.common.scene, boxes);
        for (auto& [name, marked] : scenes.own) keep_over(marked.scene, boxes);

        sectors::Exits all;
        for (const double spare_cells : {Halo::kSpareCells, 0.0}) {
            const blob::File strips = blob::File::of(bake_window(scenes, widened(spare_cells), window).blob);
            for (auto& [name, exits] : sectors::exits_from(*strips, slice_.square)) {
                if (has_regions(own, name)) all[name].insert(all[name].end(), exits.begin(), exits.end());
            }
        }
        return all;
    }

    [[nodiscard]] Settings widened(double cells) const {
        Settings settings = settings_;
        settings.keep_islands = true;
        for (AgentSettings& agent : settings.agents) {
            if (cells == 0) break;
            const Agent body = body_of(agent, agent.walks() ? LayerKind::walk : LayerKind::fly);
            agent.radius =
                std::max(body.radius, agent.radius.value_or(agent.flies() ? body.cell : 0)) + cells * body.cell;
            agent.ledge_margin = ledge_margin_of(body) + cells * body.cell;
        }
        return settings;
    }

    static bool has_regions(const format::Blob& blob, std::string_view name) {
        return std::ranges::any_of(blob.layers, [&](const format::Layer& listed) {
            const format::Layer& layer = listed.surface ? *listed.surface : listed;
            return layer.name == name && layer.component_count > 0;
        });
    }

    const Slice& slice_;
    Settings settings_;
    Halo halo_;
    Axis up_;
    Box column_;
};

}  // namespace

Baked bake_slice(const Slice& slice) { return SectorBaker(slice).bake(); }

}  // namespace navbake::pipeline
