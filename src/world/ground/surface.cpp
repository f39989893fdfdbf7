#include "world/ground/surface.hpp"

#include "format/walk_polygon.hpp"
#include "runtime/overlay/holes.hpp"
#include "world/ground/portals.hpp"
#include "world/records.hpp"

namespace navbake::world::ground {
namespace {

/// Keeps the serials of windows apart from those of obstacles.
constexpr std::uint64_t kWindowSerials = std::uint64_t{1} << 63;

void sort_unique(std::vector<RegionId>& ids) {
    std::ranges::sort(ids);
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
}

}  // namespace

void Surface::update(const Changes& changes, Steps& steps) {
    new_polygons_.clear();
    changed_windows_.clear();
    const auto tiles = std::make_shared<std::set<Tile>>();

    steps.add_each(changes.removed_parts.size(), [&, tiles](std::size_t i) {
        const Part& part = *changes.removed_parts[i];
        note_part(part, *tiles);
        const auto frames = part_frames_.extract(&part);
        if (!frames) return;
        deck_.remove_own(part);
        for (const Frame* frame : frames.mapped()) remove_source(*frame);
    });
    steps.add_each(changes.added_parts.size(), [&, tiles](std::size_t i) {
        note_part(*changes.added_parts[i], *tiles);
        if (deck_.owns(*changes.added_parts[i])) add_part(changes.added_parts[i]);
    });
    steps.add([&, tiles] { update_windows(*tiles, steps); });

    steps.add([&] {
        const auto touched = std::make_shared<std::vector<RegionId>>();
        const auto touch = [&](const Box& box) {
            for_each_source(box, [&](const Region& polygon, const Source&) { touched->push_back(polygon.id()); });
        };
        std::ranges::for_each(changed_windows_, touch);
        for (const auto* hulls : {&changes.removed_hulls, &changes.added_hulls}) {
            for (const auto& hull : *hulls) touch(deck_.range_of(*hull));
        }
        for (const PartPointer& part : changes.added_parts) {
            if (deck_.owns(*part))
                deck_.for_each_hull(deck_.bounds_of(*part), [&](const Hull& hull) { touch(deck_.range_of(hull)); });
        }
        sort_unique(*touched);
        steps.add_batched(touched->size(), [this, touched](std::size_t i) { cut_again((*touched)[i]); });
    });

    steps.add([&] {
        sort_unique(new_polygons_);
        std::erase_if(new_polygons_, [&](RegionId id) { return !mesh_.layer.exists(id); });
        steps.add_batched(new_polygons_.size(), [this](std::size_t i) {
            // Of two new polygons, the first makes their portals.
            const RegionId id = new_polygons_[i];
            add_portals(mesh_, mesh_.layer.region(id), [&](RegionId other) {
                return other > id || !std::ranges::binary_search(new_polygons_, other);
            });
        });
    });
}

// ---- Parts

/// Adds the tiles whose windows a part that has come or gone may change.
void Surface::note_part(const Part& part, std::set<Tile>& tiles) const {
    deck_.add_shared_tiles(part, deck_.reach, deck_.agent.height + deck_.agent.cell_height, tiles);
    window_tree_.for_each(deck_.bounds_of(part).grown(2 * deck_.reach), [&](const PlacedWindow* placed) {
        const Vec3 middle = placed->window.bounds.centre();
        if (placed->window.has(part)) deck_.add_tiles({middle, middle}, tiles);
    });

    if (deck_.adopts(part)) deck_.add_tiles(deck_.surroundings_of(part), tiles);
    for (const PartPointer& other : deck_.parts_near(deck_.surroundings_of(part))) {
        if (deck_.owns(part) && deck_.could_adopt(*other)) deck_.add_tiles(deck_.surroundings_of(*other), tiles);
    }

    if (part.asset->blob->format_version > 1 || !deck_.owns(part)) return;
    part.for_each_volume(
        [&](const Instance& instance, const CollisionShape::Volume& volume, std::optional<std::uint32_t> index) {
            const Box near = (deck_.from_world * instance.to_world)(volume.bounds).grown(deck_.reach);
            if (index) deck_.add_tiles(near, tiles);
        });
}

void Surface::add_part(const PartPointer& part) {
    deck_.add_own(*part);
    const Layer& stored = ground_of(*part);
    std::vector<const Frame*>& frames = part_frames_[part.get()];
    for (const Frame& frame : stored.frames) {
        if (!part->has(frame)) continue;
        const Frame& added = mesh_.add_frame(*part, stored, frame, deck_.placement_of(*part));
        frames.push_back(&added);
        sources_[added.first_region] = {part, frame.first_region};

        // The blob's own portals are found again from the edges, as all others are.
        const auto first = std::ranges::lower_bound(stored.joins, frame.first_region, {}, &format::StoredJoin::from);
        for (auto join = first; join != stored.joins.end() && join->from - frame.first_region < frame.piece.regions;
             ++join) {
            if (join->kind == JoinKind::portal)
                new_polygons_.push_back(added.first_region + (join->from - frame.first_region));
        }
    }

    const Box near = grown(deck_.bounds_of(*part), same_line_for(deck_.agent), highest_step_for(deck_.agent));
    for (const PartPointer& other : deck_.parts_near(near)) {
        if (other == part || !deck_.owns(*other)) continue;
        const Box contact = grown(deck_.bounds_of(*other), same_line_for(deck_.agent), highest_step_for(deck_.agent));
        for_each_source(intersection(near, contact), [&](const Region& polygon, const Source& source) {
            if (source.part == part) new_polygons_.push_back(polygon.id());
        });
    }
}

void Surface::remove_source(const Frame& frame) {
    const auto first = cut_polygons_.lower_bound(frame.first_region),
               end = cut_polygons_.lower_bound(frame.first_region + frame.piece.regions);
    for (auto polygon = first; polygon != end; ++polygon) {
        for (const auto& [signature, remnants] : polygon->second) {
            if (remnants != nullptr) mesh_.remove_frame(*remnants);
        }
    }
    cut_polygons_.erase(first, end);
    sources_.erase(frame.first_region);
    mesh_.remove_frame(frame);
}

// ---- Windows

void Surface::update_windows(const std::set<Tile>& tiles, Steps& steps) {
    struct Plan {
        std::vector<Tile> tiles;
        std::vector<std::vector<Window>> wanted;
        std::vector<PlacedWindow*> added;
    };
    if (tiles.empty()) return;
    const auto plan = std::make_shared<Plan>(Plan{{tiles.begin(), tiles.end()}, decltype(Plan::wanted)(tiles.size())});

    steps.add_independent(tiles.size(),
                          [this, plan](std::size_t i) { plan->wanted[i] = find_windows(deck_, plan->tiles[i]); });
    steps.add_each(tiles.size(), [this, plan](std::size_t i) {
        keep_windows(plan->tiles[i], std::move(plan->wanted[i]), plan->added);
    });
    steps.add([this, plan, &steps] {
        steps.add_independent(plan->added.size(), [this, plan](std::size_t i) {
            plan->added[i]->baked = bake(deck_, plan->added[i]->window, context_.names, context_.settings);
        });
        steps.add_batched(plan->added.size(), [this, plan](std::size_t i) { place(*plan->added[i]); });
    });
}

/// Removes the tile's windows that are not wanted, and adds, without a surface, the wanted ones that it lacks.
void Surface::keep_windows(Tile tile, std::vector<Window> wanted, std::vector<PlacedWindow*>& added) {
    std::vector<std::unique_ptr<PlacedWindow>>& windows = windows_[tile];
    for (std::unique_ptr<PlacedWindow>& placed : std::exchange(windows, {})) {
        if (std::erase(wanted, placed->window) > 0) {
            windows.push_back(std::move(placed));
            continue;
        }
        for (const Frame* frame : placed->frames) remove_source(*frame);
        window_tree_.erase(placed->window.bounds, placed->serial);
        changed_windows_.push_back(placed->window.bounds);
    }

    for (Window& window : wanted) {
        PlacedWindow& placed = *windows.emplace_back(
            std::make_unique<PlacedWindow>(PlacedWindow{std::move(window), kWindowSerials + ++window_serial_}));
        window_tree_.insert(placed.window.bounds, placed.serial, &placed);
        changed_windows_.push_back(placed.window.bounds);
        added.push_back(&placed);
    }
    if (windows.empty()) windows_.erase(tile);
}

void Surface::place(PlacedWindow& placed) {
    for (BakedFrame& baked : std::exchange(placed.baked, {})) {
        const Frame& frame = mesh_.add_frame(baked.frame, std::move(baked.records));
        placed.frames.push_back(&frame);
        for (auto& [index, marks] : baked.marks)
            mesh_.set_zone(frame.first_region + index, context_.names.zone(std::move(marks)));
        for (std::uint32_t index = 0; index < frame.piece.regions; ++index) {
            new_polygons_.push_back(frame.first_region + index);
            if (baked.is_dropped[index]) mesh_.hide(frame.first_region + index);
        }
        sources_[frame.first_region] = {.is_dropped = std::move(baked.is_dropped)};
    }
}

// ---- Cuts

/// Calls `visit(Region, Source)` for each polygon of a source whose bounds touch the box, hidden or not.
template <class Visit>
void Surface::for_each_source(const Box& box, Visit&& visit) const {
    mesh_.layer.for_each_frame(box, [&](const Frame& frame) {
        if (!frame.wholes.empty()) return;
        const Source& source = sources_.at(frame.first_region);
        const Box local = frame.to_lattice(intersection(box, frame.bounds).grown(tolerance::kContact));
        const IntBox query{ceil_to_int(local.lo), floor_to_int(local.hi)};
        frame.piece.search_index(
            [&](const IntBox& node) { return node.touches(query); },
            [&](std::uint32_t index) {
                const Region polygon{frame, index};
                if (source.has(index) && bounds_of(polygon).grown(tolerance::kContact).touches(box))
                    visit(polygon, source);
            });
    });
}

std::vector<Cutter> Surface::windows_over(const Source& source, const Box& bounds) const {
    std::vector<Cutter> cutters;
    if (!source.part) return cutters;
    window_tree_.for_each(bounds, [&](const PlacedWindow* placed) {
        if (placed->window.has(*source.part)) cutters.push_back({nullptr, placed->window.bounds, placed->serial});
    });
    return cutters;
}

void Surface::for_each_bare(const Box& box, const std::function<void(const Region&, const Polygon&)>& visit) const {
    for_each_source(box, [&](const Region& whole, const Source& source) {
        const Box near = intersection(bounds_of(whole), grown(box, 0, kHuge));
        const Polygon outline = runtime::clipped(outline_of(whole), sides_of(box));
        if (!runtime::has_width(outline)) return;
        for_each_share(outline, windows_over(source, near), deck_.agent, [&](const Share& share) {
            for (const Remnant& remnant : cut(deck_, whole, share)) visit(whole, remnant.outline);
        });
    });
}

void Surface::cut_again(RegionId id) {
    const Region whole = mesh_.layer.region(id);
    const Polygon outline = outline_of(whole);
    const Box bounds = bounds_of(whole);
    std::vector<Cutter> cutters = windows_over(sources_.at(whole.frame.first_region), bounds);
    deck_.for_each_hull(bounds, [&](const Hull& hull) {
        cutters.push_back({&hull, deck_.range_of(hull), hull.serial});
    });

    Shares before = std::move(cut_polygons_[id]), now;
    for_each_share(outline, std::move(cutters), deck_.agent, [&](const Share& share) {
        if (auto same = before.extract(share.signature)) return void(now.insert(std::move(same)));

        const std::vector<Remnant> remnants = cut(deck_, whole, share);
        const bool is_whole =
            remnants.size() == 1 && remnants[0].marks.empty() && std::ranges::equal(remnants[0].outline, outline);
        if (!is_whole) now.emplace(share.signature, add_remnants(whole, remnants));
    });
    for (const auto& [signature, remnants] : before) {
        if (remnants != nullptr) mesh_.remove_frame(*remnants);
    }

    if (!now.empty()) {
        mesh_.hide(id);
        cut_polygons_[id] = std::move(now);
        return;
    }
    cut_polygons_.erase(id);
    if (mesh_.layer.exists(id)) return;
    mesh_.show(id);
    new_polygons_.push_back(id);
}

const Frame* Surface::add_remnants(const Region& whole, std::span<const Remnant> remnants) {
    if (remnants.empty()) return nullptr;

    const format::WalkPolygon floor(whole);
    const Box heights = bounds_of(whole);
    std::vector<Vec3> corners;
    std::vector<std::uint32_t> corner_starts{0};
    std::vector<std::uint8_t> areas;
    std::vector<IntBox> bounds;
    for (const auto& [outline, marks] : remnants) {
        Box local;
        for (const Vec3& corner : outline) {
            corners.push_back(floor.drop(corner));
            for (const double y : {heights.lo.y, heights.hi.y})
                local.add(whole.frame.to_lattice(Vec3{corner.x, y, corner.z}));
        }
        corner_starts.push_back(std::uint32_t(corners.size()));
        bounds.push_back(
            intersection(IntBox{{}, Int3::all(kLatticeMax)}, IntBox{floor_to_int(local.lo), ceil_to_int(local.hi)}));

        areas.push_back(whole.area());
        for (const VolumeMark mark : marks)
            areas.back() = mark.is_inside ? context_.names.volume(mark.volume).area : areas.back();
    }

    const std::shared_ptr<Records> records = Records::make(context_.settings.memory);
    Frame made{.piece = {.regions = std::uint32_t(remnants.size()),
                         .corner_starts = records->keep_numbers(corner_starts),
                         .areas = records->keep_numbers(areas),
                         .normal_palette = records->keep(std::vector{whole.piece().normal(whole.index)})},
               .to_layer = whole.frame.to_layer,
               .part = whole.frame.part,
               .derived = true,
               .exact_corners = records->keep(corners),
               .wholes = records->keep(std::vector(remnants.size(), whole.whole()))};
    records->keep_index(std::move(bounds), made.piece);

    const Frame& frame = mesh_.add_frame(made, records);
    for (std::uint32_t index = 0; index < remnants.size(); ++index) {
        Marks marks = context_.names.marks(mesh_.layer.zone_of(whole.id()));
        marks.insert(marks.end(), remnants[index].marks.begin(), remnants[index].marks.end());
        if (!marks.empty()) mesh_.set_zone(frame.first_region + index, context_.names.zone(std::move(marks)));
        new_polygons_.push_back(frame.first_region + index);
    }
    return &frame;
}

}  // namespace navbake::world::ground
