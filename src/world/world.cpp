#include "world/world.hpp"

#include <unordered_map>

#include "world/admission.hpp"
#include "world/concurrency.hpp"
#include "world/decks.hpp"

namespace navbake::world {
namespace {

/// Notes that an item has gone. One that no update has seen yet is simply forgotten.
template <class Item>
void note_removal(const Item& item, std::vector<Item>& added, std::vector<Item>& removed) {
    if (std::erase(added, item) == 0) removed.push_back(item);
}

}  // namespace

class World::Editor {
public:
    Editor(const Layer& like, const Settings& settings)
        : name_(like.name),
          empty_{.name = name_, .kind = like.kind, .agent = like.agent, .up = like.up, .spacing = like.spacing},
          context_{.settings = settings, .names = Names(settings.memory)},
          decks_(empty_, context_) {
        publish();
    }

    Added add(std::shared_ptr<const Blob> blob, const Transform& pose, std::string_view name,
              std::optional<std::uint32_t> only) {
        const Layer* layer = blob ? blob->find_layer(name_) : nullptr;
        if (const Refusal refusal = check_layer(layer, empty_); refusal != Refusal::none) return {.refusal = refusal};
        const std::optional<Transform> to_world = in_world_space(pose, empty_.up);
        if (!to_world) return {.refusal = Refusal::bad_pose};
        if (!only && regions_ + layer->id_count > kMaxRegions) return {.refusal = Refusal::too_many_regions};

        const std::shared_ptr<const Asset> asset = asset_of(std::move(blob), *layer);
        if (!asset) return {.refusal = Refusal::too_many_names};
        Part part(Id::none, asset, *to_world, only);
        if (needs_geometry(part, wanted_)) return {.refusal = Refusal::needs_geometry};

        part.id = new_part_id();
        add_volumes(part, name);
        return {insert(std::move(part))};
    }

    Added add(const Obstacle& obstacle, const Transform& pose) {
        if (!is_sound(obstacle)) return {.refusal = Refusal::bad_obstacle};
        const std::optional<Transform> to_world = in_world_space(pose, empty_.up);
        if (!to_world) return {.refusal = Refusal::bad_pose};

        std::optional<std::uint32_t> volume;
        if (!obstacle.area.empty()) {
            if (!context_.names.has_room_for(std::array{format::Area{obstacle.area}}, 0))
                return {.refusal = Refusal::too_many_names};
            volume = context_.names.add_volume(obstacle.name.empty() ? obstacle.area : obstacle.name,
                                               context_.names.area(obstacle.area), 0);
        }

        // An obstacle's id has no slot.
        const Id id{++serial_ << 32};
        for (const Vec3& point : obstacle.points) hulls_[id].shape.push_back(to_y_up(point, empty_.up));
        insert(id, *to_world, volume);
        return {id};
    }

    Refusal move(Id id, const Transform& pose) {
        if (!parts_.contains(id) && !hulls_.contains(id)) return Refusal::unknown_id;
        const std::optional<Transform> to_world = in_world_space(pose, empty_.up);
        if (!to_world) return Refusal::bad_pose;

        if (const auto hull = hulls_.find(id); hull != hulls_.end()) {
            erase(hull->second.placed);
            insert(id, *to_world, hull->second.placed->volume);
            return Refusal::none;
        }

        const std::shared_ptr<const Part> before = parts_.at(id);
        if (before->to_world == *to_world) return Refusal::none;
        Part moved(id, before->asset, *to_world, before->only);
        if (needs_geometry(moved, wanted_)) return Refusal::needs_geometry;
        moved.volumes = before->volumes;
        erase(before);
        insert(std::move(moved));
        return Refusal::none;
    }

    Refusal remove(Id id) {
        if (const auto hull = hulls_.extract(id)) {
            erase(hull.mapped().placed);
            if (const auto volume = hull.mapped().placed->volume) removed_volumes_.push_back(*volume);
        } else if (const auto part = parts_.extract(id)) {
            erase(part.mapped());
            std::ranges::copy(part.mapped()->volumes, std::back_inserter(removed_volumes_));
            slots_[slot_of(id)] = Id::none;
            removed_slots_.push_back(slot_of(id));
        } else {
            return Refusal::unknown_id;
        }
        return Refusal::none;
    }

    bool update(std::size_t budget) {
        free_snapshots();
        while (steps_.run(budget)) {
            if (!std::exchange(has_edits_, false)) return true;
            begin_update();
        }
        return false;
    }

    [[nodiscard]] Snapshot snapshot() const {
        const SpinLock lock(is_latest_held_);
        return Snapshot(latest_);
    }

private:
    struct PlacedHull {
        /// The points before the pose.
        std::vector<Vec3> shape;
        std::shared_ptr<const Hull> placed;
    };

    /// Null if its names do not fit.
    std::shared_ptr<const Asset> asset_of(std::shared_ptr<const Blob> blob, const Layer& layer) {
        if (const auto known = assets_.find(blob.get()); known != assets_.end() && !known->second.expired())
            return known->second.lock();
        if (!context_.names.has_room_for(layer.areas, layer.link_names.size())) return nullptr;

        std::erase_if(assets_, [](const auto& entry) { return entry.second.expired(); });
        auto asset = std::make_shared<const Asset>(std::move(blob), layer, context_.names);
        assets_[asset->blob.get()] = asset;
        return asset;
    }

    Id new_part_id() {
        if (vacant_slots_.empty()) {
            vacant_slots_.push_back(std::uint32_t(slots_.size()));
            slots_.emplace_back();
        }
        const std::uint32_t slot = vacant_slots_.back();
        vacant_slots_.pop_back();
        return slots_[slot] = Id{++serial_ << 32 | (slot + 1)};
    }

    void add_volumes(Part& part, std::string_view name) {
        const Layer& layer = part.layer();
        const std::size_t end = part.only ? part.asset->first_volume_of(*part.only + 1) : layer.volumes.size();
        for (std::size_t index = part.first_volume; index < std::min(end, layer.volumes.size()); ++index) {
            const format::AreaVolume& volume = layer.volumes[index];
            const std::string prefix = name.empty() ? "" : std::string(name) + "/";
            part.volumes.push_back(
                context_.names.add_volume(prefix + std::string(volume.name), part.asset->areas[volume.area],
                                          layer.volume_costs.empty() ? 0 : layer.volume_costs[index]));
        }
    }

    Id insert(Part&& made) {
        made.serial = ++serial_;
        const auto part = std::make_shared<const Part>(std::move(made));
        parts_[part->id] = part;
        wanted_.parts.insert(part->bounds, part->serial, part);
        waiting_.added_parts.push_back(part);
        regions_ += part->layer().id_count;
        has_edits_ = true;
        return part->id;
    }

    void insert(Id id, const Transform& to_world, std::optional<std::uint32_t> volume) {
        Hull made{.id = id, .serial = ++serial_, .volume = volume};
        for (const Vec3& point : hulls_[id].shape) made.bounds.add(made.points.emplace_back(to_world(point)));
        const auto& hull = hulls_[id].placed = std::make_shared<const Hull>(std::move(made));
        wanted_.hulls.insert(hull->bounds, hull->serial, hull);
        waiting_.added_hulls.push_back(hull);
        has_edits_ = true;
    }

    void erase(const std::shared_ptr<const Part>& part) {
        wanted_.parts.erase(part->bounds, part->serial);
        note_removal(part, waiting_.added_parts, waiting_.removed_parts);
        regions_ -= part->layer().id_count;
        has_edits_ = true;
    }

    void erase(const std::shared_ptr<const Hull>& hull) {
        wanted_.hulls.erase(hull->bounds, hull->serial);
        note_removal(hull, waiting_.added_hulls, waiting_.removed_hulls);
        has_edits_ = true;
    }

    /// Edits that are made from here on wait for the next update.
    void begin_update() {
        running_ = std::exchange(waiting_, {});
        context_.contents = wanted_;
        if (!running_.added_parts.empty() || !running_.removed_parts.empty()) built_slots_ = copy_of_slots();

        for (const std::uint32_t volume : std::exchange(removed_volumes_, {})) context_.names.remove_volume(volume);
        for (const auto& part : running_.added_parts) {
            for (std::size_t i = 0; i < part->volumes.size(); ++i) {
                const Box& bounds = part->layer().volumes[part->first_volume + i].bounds;
                context_.names.place_volume(part->volumes[i], bounds.empty() ? bounds : part->to_world(bounds));
            }
        }
        for (const auto& hull : running_.added_hulls) {
            if (hull->volume) context_.names.place_volume(*hull->volume, hull->bounds);
        }
        std::ranges::copy(std::exchange(removed_slots_, {}), std::back_inserter(vacant_slots_));

        decks_.update(running_, steps_);
        steps_.add([this] {
            running_ = {};
            publish();
        });
    }

    [[nodiscard]] std::shared_ptr<const std::pmr::vector<Id>> copy_of_slots() const {
        return std::allocate_shared<std::pmr::vector<Id>>(std::pmr::polymorphic_allocator<>(context_.settings.memory),
                                                          slots_.begin(), slots_.end());
    }

    void publish() {
        std::pmr::memory_resource* memory = context_.settings.memory;
        Snapshot::State state{.version = latest_ ? latest_->version + 1 : 0,
                              .layers = decltype(state.layers)(memory),
                              .parts = built_slots_};
        decks_.publish(state.layers);
        retired_.push_back(
            std::allocate_shared<Snapshot::State>(std::pmr::polymorphic_allocator<>(memory), std::move(state)));
        {
            const SpinLock lock(is_latest_held_);
            latest_.swap(retired_.back());
        }
        free_snapshots();
    }

    /// The world holds each snapshot until no reader does, so that no reader spends time on freeing one.
    void free_snapshots() {
        std::erase_if(retired_, [](const auto& old) { return old.use_count() <= 1; });
    }

    const std::string name_;
    const Layer empty_;
    Context context_;
    Decks decks_;

    // The world with every edit made.
    Contents wanted_;
    std::unordered_map<Id, std::shared_ptr<const Part>> parts_;
    std::unordered_map<Id, PlacedHull> hulls_;
    std::unordered_map<const Blob*, std::weak_ptr<const Asset>> assets_;
    std::vector<Id> slots_;
    std::vector<std::uint32_t> vacant_slots_;
    std::uint64_t serial_ = 0, regions_ = 0;

    // What no update has taken up yet.
    bool has_edits_ = false;
    Changes waiting_;
    std::vector<std::uint32_t> removed_volumes_, removed_slots_;

    Changes running_;
    Steps steps_;
    std::shared_ptr<const std::pmr::vector<Id>> built_slots_ = copy_of_slots();

    /// Held only to copy or swap the pointer.
    mutable std::atomic_flag is_latest_held_;
    std::shared_ptr<const Snapshot::State> latest_;
    std::vector<std::shared_ptr<const Snapshot::State>> retired_;
};

World::World(const Layer& like, const Settings& settings) : editor_(std::make_unique<Editor>(like, settings)) {}
World::~World() = default;

Added World::add(std::shared_ptr<const Blob> blob, const Transform& pose, std::string_view name) {
    return editor_->add(std::move(blob), pose, name, std::nullopt);
}

Added World::add_part_of(std::shared_ptr<const Blob> blob, std::uint32_t part) {
    return editor_->add(std::move(blob), {}, {}, part);
}

Added World::add(const Obstacle& obstacle, const Transform& pose) { return editor_->add(obstacle, pose); }
Refusal World::move(Id id, const Transform& pose) { return editor_->move(id, pose); }
Refusal World::remove(Id id) { return editor_->remove(id); }
bool World::update(std::size_t steps) { return editor_->update(steps); }
Snapshot World::snapshot() const { return editor_->snapshot(); }

}  // namespace navbake::world
