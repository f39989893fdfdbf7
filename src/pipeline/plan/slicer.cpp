#include "pipeline/plan/slicer.hpp"

#include "pipeline/costs.hpp"
#include "pipeline/plan/scene_parts.hpp"
#include "pipeline/sector_files.hpp"
#include "pipeline/sources.hpp"
#include "pipeline/stages.hpp"
#include "sectors/sectors.hpp"
#include "support/parallel.hpp"

namespace navbake::pipeline {
namespace {

using sectors::Square;

/// In cells. The height of flight space is rounded out to this, so that few edits change it for every sector.
constexpr double kHeightStep = 32;

class Slicer {
public:
    Slicer(const BakeRequest& request, const PieceStore& store)
        : request_(request), store_(store), settings_(request.settings), size_(*request.sector), halo_(settings_) {
        check_sector_size(size_, settings_);
        for (const AgentSettings& agent : settings_.agents) {
            if (agent.flies() && !agent.cell)
                throw Error(Exit::bad_settings, "sectors that are baked apart must share one grid; give --cell");
        }
    }

    Baked run(const std::function<void(const Slice&)>& take) {
        read_inputs();
        drop_seeds();
        Slice common{.up = *up_, .settings = to_toml(settings_), .ground = wanted(), .flight = flight_bounds()};
        for_each_square(common.flight.grown(-tolerance::kContact), size_,
                        [&](Square square) { squares_.insert(square); });
        if (squares_.empty()) {
            throw Error(Exit::nothing_navigable,
                        request_.inputs.front().string() + ": no triangle faces up; check --up and --bounds");
        }
        for (const Square& square : squares_) {
            Slice slice = common;
            slice.square = {.size = size_, .x = square.first, .z = square.second, .is_apart = true};
            slice.pieces = read_pieces(store_.read(square));
            slice.distant_pieces = round_far_ends(slice.pieces, square);
            take(slice);
        }
        return std::move(result_);
    }

private:
    void read_inputs() {
        const std::vector<std::filesystem::path>& inputs = request_.inputs;
        if (inputs.size() > 1 && std::ranges::any_of(inputs, is_assembly))
            throw Error(Exit::bad_settings, "an assembly must be the only input; place the rest in it");
        BakeRequest one{.settings = settings_, .redirects = request_.redirects};
        std::erase_if(one.settings.markup.files, [&](const std::filesystem::path& file) {
            return std::ranges::count(inputs, identity_of(file), identity_of) > 0;
        });
        for (const std::filesystem::path& input : inputs) {
            if (request_.progress) request_.progress("slicing", double(&input - inputs.data()) / double(inputs.size()));
            one.inputs = {input};
            one.adds_to = up_;
            const AgentScenes scenes = read_scenes(one, result_);
            if (scenes.common.scene.voxel_map)
                throw Error(Exit::bad_input, input.string() + ": a voxel map cannot be baked apart; use bake --sector");
            one.settings.markup = {};
            up_ = scenes.common.scene.up;
            note_extent(scenes.common.scene);
            const std::set<std::string> cost_names = cost_names_in(scenes.common.scene);
            result_.matches.add({.costs = cost_names, .suggestions = cost_names});
            deal(scenes, size_, halo_,
                 [&](Square square, const AgentScenes& piece) { store_.append(square, write_piece(piece)); });
        }
    }

    void note_extent(const scene::Scene& scene) {
        result_.triangles += scene.triangles.size();
        has_seeds_ |= !scene.seeds.empty();
        geometry_.add(to_y_up(bounds_of(scene.triangles), *up_));
        for (const auto* volumes : {&scene.blocked_volumes, &scene.area_volumes}) {
            for (const scene::Volume& volume : *volumes) geometry_.add(to_y_up(bounds_of(volume.triangles), *up_));
        }
        if (std::ranges::none_of(settings_.agents, &AgentSettings::walks)) return;
        for (Triangle triangle : scene.triangles) {
            for (Vec3& corner : triangle) corner = to_y_up(corner, *up_);
            if (area_normal(triangle).y <= 0) continue;
            const Box range = intersection(bounds_of(triangle), wanted());
            for_each_square(range, size_, [&](Square square) {
                const Box inside = sectors::column_of(square, size_).grown(-tolerance::kContact);
                if (!squares_.contains(square) && !sectors::clipped(triangle, inside).empty()) squares_.insert(square);
            });
        }
        sectors::check_count(size_, double(squares_.size()) * size_ * size_);
    }

    /// What a seed reaches depends on the whole world. Keeping everything loses nothing.
    void drop_seeds() {
        has_seeds_ |= !std::exchange(settings_.seeds, {}).empty();
        for (AgentSettings& agent : settings_.agents) has_seeds_ |= !std::exchange(agent.seeds, {}).empty();
        if (!has_seeds_ || std::exchange(settings_.keep_islands, true)) return;
        result_.warnings.push_back(
            {"a sector that is baked apart cannot tell what the seeds reach, so every island is "
             "kept; give --keep-islands to agree"});
    }

    [[nodiscard]] Box wanted() const {
        return settings_.bounds ? to_y_up(*settings_.bounds, *up_) : Box{{}, {}}.grown(kHuge);
    }

    /// Empty if nobody flies.
    [[nodiscard]] Box flight_bounds() const {
        Box bounds;
        for (const AgentSettings& agent : settings_.agents) {
            if (!agent.flies()) continue;
            if (settings_.bounds) return wanted();
            const Agent ship = body_of(agent, LayerKind::fly);
            Box own = geometry_.grown(settings_.margin.value_or(ship.radius + 4 * ship.cell));
            const double step = kHeightStep * ship.cell;
            own.lo.y = std::floor(own.lo.y / step) * step;
            own.hi.y = std::ceil(own.hi.y / step) * step;
            bounds.add(own);
        }
        return bounds;
    }

    [[nodiscard]] std::vector<AgentScenes> round_far_ends(std::span<const AgentScenes> pieces, Square square) const {
        const Box covered = sectors::column_of(square, size_);
        std::set<Vec3> ends;
        for (const AgentScenes& piece : pieces) {
            for (const scene::Link& link : piece.common.scene.links)
                ends.insert({to_y_up(link.from, *up_), to_y_up(link.to, *up_)});
        }
        std::vector<AgentScenes> distant;
        for (const Vec3& end : ends) {
            if (covered.contains(end)) continue;
            const Int3 holder = floor_to_int(end / size_);
            for (const AgentScenes& piece : read_pieces(store_.read({holder.x, holder.z})))
                distant.push_back(obstacles_round(piece, end, halo_.geometry));
        }
        return distant;
    }

    const BakeRequest& request_;
    const PieceStore& store_;
    Settings settings_;
    double size_;
    Halo halo_;

    Baked result_;
    std::optional<Axis> up_;
    Box geometry_;
    bool has_seeds_ = false;
    std::set<Square> squares_;
};

}  // namespace

Baked slice_world(const BakeRequest& request, const PieceStore& store, const std::function<void(const Slice&)>& take) {
    return Slicer(request, store).run(take);
}

Baked bake_apart(const BakeRequest& request) {
    std::map<Square, std::string> pieces;
    const PieceStore store{[&](Square square, std::string_view bytes) { pieces[square] += bytes; },
                           [&](Square square) { return pieces[square]; }};
    std::vector<Slice> slices;
    Baked timers;
    BakeContext context(request, timers);
    Baked baked = context.stage(
        "import", [&] { return slice_world(request, store, [&](const Slice& slice) { slices.push_back(slice); }); });
    std::vector<Baked> sectors = context.stage(
        "sectors", [&] { return parallel_map(slices.size(), [&](std::size_t i) { return bake_slice(slices[i]); }); });
    for (std::size_t i = 0; i < slices.size(); ++i) {
        baked.add_inputs(sectors[i]);
        baked.sectors.push_back({file_name_of(slices[i].square, slices[i].up), std::move(sectors[i].blob)});
    }
    baked.stages = timers.stages;
    return baked;
}

}  // namespace navbake::pipeline
