// Keeps a live flight layer up to date. An update carves the cells and tiles that a changed body touches, links what
// has become of them, and then places bridges and authored links. body.hpp says who owns which space.

#include "world/builder.hpp"

#include <algorithm>
#include <map>

#include "blob/marks.hpp"
#include "world/flight/carve.hpp"
#include "world/flight/links.hpp"
#include "world/flight/portals.hpp"
#include "world/flight/tiles.hpp"
#include "world/records.hpp"

namespace navbake::world {
namespace flight {
namespace {

/// Most cells take a microsecond or two, so that one step has several.
constexpr std::size_t kJobsPerStep = 8;

/// A cell of a part, or a tile, that is carved anew.
struct Job {
    const Body* owner = nullptr;
    RegionId cell = kNoRegion;
    Tile* tile = nullptr;
    /// Its part is new, so it needs links even if it stays whole.
    bool is_new = false;
    std::optional<Remainder> remainder;
};

/// The world's volumes, as `blob::area_of` wants to see them.
struct VolumeTable {
    const Names& names;
    const format::AreaVolume& operator[](std::uint32_t index) const { return names.volume(index); }
};

class FlightBuilder final : public Builder {
public:
    FlightBuilder(const Layer& empty, Context& context)
        : context_(context),
          mesh_(empty, context),
          by_serial_(context.settings.memory),
          bodies_(context.settings.memory),
          remainders_(context.settings.memory),
          tiles_(empty.agent.cell),
          links_(mesh_, bodies_, context) {}

    void update(const Changes& changes, Steps& steps) override {
        steps.add([&] { plan(changes); });
        steps.add([&] {
            in_steps(steps, &Steps::add_independent, jobs_.size(), [this](std::size_t i) { carve(jobs_[i]); });
            in_steps(steps, &Steps::add_each, jobs_.size(), [this](std::size_t i) { apply(jobs_[i]); });
        });
        steps.add([&] {
            jobs_ = std::vector<Job>();
            std::ranges::sort(fresh_);
            contacts_.resize(fresh_.size());
            in_steps(steps, &Steps::add_independent, fresh_.size(), [this](std::size_t i) { find_links(i); });
            in_steps(steps, &Steps::add_each, fresh_.size(), [this](std::size_t i) { add_links(contacts_[i]); });
        });
        steps.add([&] {
            fresh_ = std::vector<Group>();
            contacts_ = std::vector<Contacts>();
            links_.place(steps);
        });
    }

    std::shared_ptr<const Layer> publish() override { return mesh_.publish(); }

private:
    template <class Add, class Work>
    static void in_steps(Steps& steps, Add add, std::size_t count, Work work) {
        (steps.*add)((count + kJobsPerStep - 1) / kJobsPerStep, [=](std::size_t step) {
            for (std::size_t i = step * kJobsPerStep; i < std::min(count, (step + 1) * kJobsPerStep); ++i) work(i);
        });
    }

    // ---- Planning

    void plan(const Changes& changes) {
        // A body that has gone is still needed to find what it touched.
        std::vector<BodyMap::node_type> gone;
        for (const auto& part : changes.removed_parts) gone.push_back(take_out(part->serial));
        for (const auto& hull : changes.removed_hulls) gone.push_back(take_out(hull->serial));
        std::vector<const Body*> added, changed;
        for (const auto& part : changes.added_parts) added.push_back(&put_in(Body(part)));
        for (const auto& hull : changes.added_hulls) added.push_back(&put_in(Body(*hull, mesh_.layer.agent)));
        changed = added;
        for (const auto& node : gone) changed.push_back(&node.mapped());

        for (const Body* body : added) plan_own_cells(*body);
        for (const Body* body : changed) plan_cells_round(*body, added.empty() ? UINT64_MAX : first_serial(added));
        std::ranges::stable_sort(jobs_, {}, &Job::cell);
        const auto is_same_cell = [](const Job& a, const Job& b) { return a.cell == b.cell; };
        jobs_.erase(std::unique(jobs_.begin(), jobs_.end(), is_same_cell), jobs_.end());

        // A sector that is not loaded must not count as open space.
        const bool is_open = open_parts_ > 0 && sectors_ == 0;
        const Tiles::Edits edits = tiles_.update(bodies_, changed, is_open);
        for (const Frame* frame : edits.stale) remove_frame(*frame);
        for (Tile* tile : edits.fresh) jobs_.push_back({.tile = tile});
        mesh_.layer.open_outside = is_open;
        mesh_.layer.bounds = is_open ? tiles_.bounds() : bodies_.bounds();
    }

    static std::uint64_t first_serial(std::span<const Body* const> bodies) {
        return std::ranges::min(bodies, {}, &Body::serial)->serial;
    }

    using BodyMap = std::pmr::map<std::uint64_t, Body>;

    BodyMap::node_type take_out(std::uint64_t serial) {
        BodyMap::node_type node = by_serial_.extract(serial);
        const Body& body = node.mapped();
        links_.remove(body);
        links_.release(body.bounds);
        if (!body.bounds.empty()) bodies_.erase(body.bounds, serial);
        for (const auto [source, live] : body.frames) {
            const auto first = remainders_.lower_bound(live->first_region),
                       last = remainders_.lower_bound(live->first_region + live->piece.regions);
            for (auto entry = first; entry != last; ++entry) mesh_.remove_frame(*entry->second);
            remainders_.erase(first, last);
            mesh_.remove_frame(*live);
        }
        if (body.part && body.part->layer().open_outside) --open_parts_;
        if (body.is_sector()) --sectors_;
        return node;
    }

    const Body& put_in(Body&& made) {
        const std::uint64_t serial = made.serial;
        Body& body = by_serial_.emplace(serial, std::move(made)).first->second;
        links_.release(body.bounds);
        if (!body.bounds.empty()) bodies_.insert(body.bounds, serial, &body);
        if (!body.part) return body;

        const Part& part = *body.part;
        for (const Frame& frame : part.layer().frames) {
            if (part.has(frame))
                body.frames.push_back({&frame, &mesh_.add_frame(part, part.layer(), frame, part.to_world)});
        }
        if (part.layer().open_outside) ++open_parts_;
        if (body.is_sector()) ++sectors_;
        links_.add(body);
        return body;
    }

    template <class IsWanted>
    void plan_cells(const Body& owner, const Body::SharedFrame& frame, bool is_new, IsWanted&& is_wanted) {
        const format::Piece& piece = frame.live->piece;
        piece.search_index(is_wanted, [&](std::uint32_t index) {
            if (is_wanted(piece.boxes[index].value()) && owner.part->layer().exists(frame.source->first_region + index))
                jobs_.push_back({.owner = &owner, .cell = frame.live->first_region + index, .is_new = is_new});
        });
    }

    /// Of a new part: all but those that lie deep in its core, away from other bodies, and have no seam or portal.
    void plan_own_cells(const Body& body) {
        if (!body.part) return;
        const bool splits_own_cells = body.part->only && !body.volumes.empty();
        for (const Body::SharedFrame& frame : body.frames) {
            const CoreTest deep(body, frame.live->to_layer, frame.live->to_lattice, -body.slack);
            plan_cells(body, frame, true, [&](const IntBox& box) {
                const Box placed = frame.live->to_layer(to_box(box).grown(tolerance::kNegligible));
                return splits_own_cells || !deep.holds(to_box(box)) ||
                       bodies_.any_of([&](const Box& bounds) { return bounds.touches(placed); },
                                      [&](const Body* other) { return other != &body; });
            });
        }
        const auto plan_start = [&](const auto& link) {
            if (const RegionId id = body.live_id(link.from); id != kNoRegion)
                jobs_.push_back({.owner = &body, .cell = id, .is_new = true});
        };
        std::ranges::for_each(body.part->layer().seams, plan_start);
        std::ranges::for_each(body.part->layer().joins, plan_start);
    }

    /// Of the parts that are older than `first_new`, which is a serial.
    void plan_cells_round(const Body& changed, std::uint64_t first_new) {
        bodies_.for_each(changed.bounds, [&](const Body* owner) {
            if (owner->serial >= first_new) return;
            for (const Body::SharedFrame& frame : owner->frames) {
                if (!frame.live->bounds.touches(changed.bounds)) continue;
                const CoreTest core(changed, frame.live->to_layer, frame.live->to_lattice, tolerance::kContact);
                plan_cells(*owner, frame, false, [&](const IntBox& box) { return core.touches(to_box(box)); });
            }
        });
    }

    // ---- Carving

    void carve(Job& job) const {
        const double radius = mesh_.layer.agent.radius;
        job.remainder = job.tile != nullptr ? carve_tile(job.tile->to_layer, job.tile->box, bodies_, radius)
                                            : carve_cell(*job.owner, mesh_.layer.region(job.cell), bodies_, radius);
    }

    void remove_frame(const Frame& frame) {
        links_.release(frame.bounds);
        mesh_.remove_frame(frame);
    }

    void apply(Job& job) {
        std::optional<Remainder> remainder = std::exchange(job.remainder, {});
        if (job.tile != nullptr) {
            links_.release(job.tile->to_layer(to_box(job.tile->box)));
            if (remainder) job.tile->frame = add_frame(*remainder, job.tile->to_layer, slot_of(Id::none), 0, 0);
            return;
        }
        const Region cell = mesh_.layer.region(job.cell);
        if (!remainder && mesh_.layer.exists(job.cell)) {
            if (job.is_new) fresh_.emplace_back(job.cell, job.owner);
            return;
        }
        links_.release(cell.frame.to_layer(to_box(cell.piece().boxes[cell.index].value())));
        if (const auto old = remainders_.extract(job.cell)) mesh_.remove_frame(*old.mapped());
        if (!remainder) {
            mesh_.show(job.cell);
            fresh_.emplace_back(job.cell, job.owner);
            return;
        }
        mesh_.hide(job.cell);
        const ZoneId zone = mesh_.layer.zone_of(job.cell);
        if (const Frame* frame = add_frame(*remainder, cell.frame.to_layer, cell.frame.part, cell.area(), zone))
            remainders_.emplace(job.cell, frame);
    }

    /// `area` and `zone` are those of the cell that it replaces.
    const Frame* add_frame(Remainder& remainder, const Transform& to_layer, std::uint32_t part, std::uint8_t area,
                           ZoneId zone) {
        blob::Piece& piece = remainder.piece;
        if (piece.boxes.empty()) return nullptr;
        Names& names = context_.names;
        std::vector<ZoneId> zones(piece.size(), zone);
        if (area != 0 || !remainder.marks.empty()) piece.areas.resize(piece.size(), area);
        for (std::size_t i = 0; i < remainder.marks.size(); ++i) {
            Marks& marks = remainder.marks[i];
            std::ranges::copy(names.marks(zone), std::back_inserter(marks));
            piece.areas[i] = blob::area_of(marks, VolumeTable{names}, area);
            zones[i] = names.zone(std::move(marks));
        }

        const auto records = Records::make(context_.settings.memory);
        const Frame& frame = mesh_.add_frame(
            {.piece = records->keep(piece), .to_layer = to_layer, .part = part, .derived = true}, records);
        for (std::uint32_t i = 0; i < piece.size(); ++i) mesh_.set_zone(frame.first_region + i, zones[i]);
        for (Join portal : remainder.portals) {
            portal.from += frame.first_region;
            portal.to += frame.first_region;
            add_portal(portal);
        }
        fresh_.emplace_back(frame.first_region, nullptr);
        return &frame;
    }

    // ---- Linking

    [[nodiscard]] bool is_fresh(RegionId group) const {
        return std::ranges::binary_search(fresh_, group, {}, &Group::first);
    }

    /// Of two fresh groups, the one with the lower id finds the links.
    void find_links(std::size_t index) {
        const auto [group, owner] = fresh_[index];
        const auto is_wanted = [&, own = group](RegionId other) { return other > own || !is_fresh(other); };
        contacts_[index] = find_contacts(mesh_.layer, group, is_wanted);
        if (owner != nullptr) add_own_contacts(*owner, mesh_.layer, group, is_wanted, contacts_[index]);
    }

    void add_portal(const Join& portal) {
        mesh_.add_join(portal);
        mesh_.add_join(portal.reversed());
    }

    void add_links(const Contacts& contacts) {
        for (const Seam& seam : contacts.seams) mesh_.add_seam(seam.from, seam.to);
        for (const Join& portal : contacts.portals) add_portal(portal);
    }

    Context& context_;
    LiveMesh mesh_;
    BodyMap by_serial_;
    Bodies bodies_;
    /// How many parts have a layer with `open_outside`, and how many are sectors.
    std::size_t open_parts_ = 0, sectors_ = 0;
    /// By the id of the hidden cell that each replaces.
    std::pmr::map<RegionId, const Frame*> remainders_;
    Tiles tiles_;
    Links links_;

    // The rest is for the running update.
    std::vector<Job> jobs_;
    /// A group's first id and, if it is a shared cell, its part.
    using Group = std::pair<RegionId, const Body*>;
    /// The groups that have no links yet, and for each the links that were found.
    std::vector<Group> fresh_;
    std::vector<Contacts> contacts_;
};

}  // namespace
}  // namespace flight

std::unique_ptr<Builder> make_flight_builder(const Layer& empty, Context& context) {
    return std::make_unique<flight::FlightBuilder>(empty, context);
}

}  // namespace navbake::world
