#include "world/live_mesh.hpp"

#include "world/builder.hpp"
#include "world/page_clusters.hpp"

namespace navbake::world {
namespace {

using format::kPageRegions, format::Pages;

constexpr std::uint32_t page_count(const Frame& frame) {
    return (frame.piece.regions + kPageRegions - 1) / kPageRegions;
}

struct OwnedFrame {
    Frame frame;
    std::shared_ptr<const void> records;
};

/// What a shared frame points to.
struct SharedRecords {
    std::shared_ptr<const Asset> asset;
    format::Occluders occluders;
};

struct PublishedLayer {
    Layer layer;
    Pages pages;
    std::shared_ptr<const Names::Tables> names;
    std::string name;
};

}  // namespace

template <class T, class... Arguments>
std::shared_ptr<T> LiveMesh::make(Arguments&&... arguments) const {
    return std::allocate_shared<T>(std::pmr::polymorphic_allocator<>(memory_), std::forward<Arguments>(arguments)...);
}

LiveMesh::LiveMesh(const Layer& empty, Context& context)
    : layer(empty), context_(context), memory_(context.settings.memory), pages_(memory_) {
    layer.pages = &pages_;
}

// ---- Pages

std::uint32_t LiveMesh::take_pages(std::uint32_t count) {
    const auto run = std::ranges::find_if(vacant_, [&](const auto& entry) { return entry.second >= count; });
    if (run != vacant_.end()) {
        const auto [first, size] = *run;
        vacant_.erase(run);
        if (size > count) vacant_.emplace(first + count, size - count);
        return first;
    }

    const std::uint32_t first = layer.id_count / kPageRegions;
    layer.id_count += count * kPageRegions;
    is_own_page_.resize(first + count);
    while (pages_.leaves.size() * Pages::kLeafPages < first + count) pages_.leaves.push_back(make<Pages::Leaf>());
    is_own_leaf_.resize(pages_.leaves.size(), true);
    return first;
}

void LiveMesh::give_back_pages(std::uint32_t first, std::uint32_t count) {
    if (const auto after = vacant_.find(first + count); after != vacant_.end()) {
        count += after->second;
        vacant_.erase(after);
    }
    const auto run = vacant_.emplace(first, count).first;
    if (run == vacant_.begin() || std::prev(run)->first + std::prev(run)->second != first) return;
    std::prev(run)->second += count;
    vacant_.erase(run);
}

std::shared_ptr<const format::Page>& LiveMesh::slot(std::uint32_t page) {
    const std::uint32_t leaf = page / Pages::kLeafPages;
    if (!is_own_leaf_[leaf]) pages_.leaves[leaf] = make<Pages::Leaf>(*pages_.leaves[leaf]);
    is_own_leaf_[leaf] = true;
    if (!is_own_page_[page]) own_pages_.push_back(page);
    is_own_page_[page] = true;
    return const_cast<Pages::Leaf&>(*pages_.leaves[leaf])[page % Pages::kLeafPages];
}

format::Page& LiveMesh::edit(RegionId id) {
    if (!is_own_page_[id / kPageRegions]) {
        // Assigning keeps the copy's memory resource, which constructing would not.
        const std::shared_ptr<Page> copy = make<Page>(memory_);
        *copy = pages_.of(id);
        slot(id / kPageRegions) = copy;
    }
    return const_cast<Page&>(pages_.of(id));
}

// ---- Frames

const Frame& LiveMesh::add_frame(Frame frame, std::shared_ptr<const void> records) {
    const std::uint32_t first_page = take_pages(page_count(frame)), stamp = ++context_.stamp;
    frame.first_region = first_page * kPageRegions;
    frame.to_lattice = frame.to_layer.inverse();
    frame.bounds = frame.to_layer(to_box(frame.piece.index.back().value()));
    const auto owned = make<OwnedFrame>(OwnedFrame{frame, std::move(records)});
    pages_.frames.insert(frame.bounds, stamp, {owned, &owned->frame});

    for (std::uint32_t i = 0; i < page_count(frame); ++i) {
        const std::shared_ptr<Page> page = make<Page>(memory_);
        const std::uint32_t left = frame.piece.regions - i * kPageRegions;
        page->frame = &owned->frame;
        page->stamp = stamp;
        page->exists = left < kPageRegions ? format::page_bit(left) - 1 : UINT64_MAX;
        slot(first_page + i) = page;
    }
    return owned->frame;
}

const Frame& LiveMesh::add_frame(const Part& part, const Layer& source, const Frame& frame,
                                 const Transform& from_source) {
    const auto records = make<SharedRecords>(SharedRecords{part.asset, source.occluders});
    records->occluders.to_lattice = source.occluders.to_lattice * from_source.inverse();
    const Frame& added = add_frame({.piece = part.asset->piece_of(frame),
                                    .to_layer = from_source * frame.to_layer,
                                    .piece_index = frame.piece_index,
                                    .part = slot_of(part.id),
                                    .occluders = source.occluders.groups.empty() ? nullptr : &records->occluders},
                                   records);

    // Only a merged layer and an empty one lack some of their regions.
    const bool may_lack = source.frames.size() > 1 || source.component_count == 0;
    for (std::uint32_t i = 0; i < frame.piece.regions && (may_lack || !source.volumes.empty()); ++i) {
        const RegionId id = added.first_region + i;
        if (!source.exists(frame.first_region + i)) edit(id).exists &= ~format::page_bit(id);
        if (const ZoneId zone = source.zone_of(frame.first_region + i); zone != 0)
            set_zone(id, context_.names.zone(part.marks_of(source, zone)));
    }
    return added;
}

void LiveMesh::remove_frame(const Frame& frame) {
    const std::uint32_t first_page = frame.first_region / kPageRegions, count = page_count(frame);
    for (RegionId id = frame.first_region; id < frame.first_region + frame.piece.regions; ++id) unlink(id);

    const Box bounds = frame.bounds;
    const std::uint32_t stamp = pages_.of(frame.first_region).stamp;
    for (std::uint32_t i = 0; i < count; ++i) slot(first_page + i).reset();
    give_back_pages(first_page, count);
    pages_.frames.erase(bounds, stamp);
}

// ---- Regions

void LiveMesh::hide(RegionId id) {
    if (!layer.exists(id)) return;
    unlink(id);
    edit(id).exists &= ~format::page_bit(id);
}

void LiveMesh::show(RegionId id) { edit(id).exists |= format::page_bit(id); }

void LiveMesh::set_zone(RegionId id, ZoneId zone) {
    if (layer.zone_of(id) == zone) return;
    Page& page = edit(id);
    page.zones.resize(kPageRegions);
    page.zones[id % kPageRegions] = zone;
}

// ---- Seams and joins

void LiveMesh::add_seam(RegionId a, RegionId b) {
    for (const Seam seam : {Seam{a, b}, Seam{b, a}}) {
        auto& seams = edit(seam.from).seams;
        const auto at = std::ranges::lower_bound(seams, seam);
        if (at == seams.end() || *at != seam) seams.insert(at, seam);
    }
}

void LiveMesh::remove_seam(RegionId a, RegionId b) {
    if (!std::ranges::binary_search(layer.seams_from(a), Seam{a, b})) return;
    std::erase(edit(a).seams, Seam{a, b});
    std::erase(edit(b).seams, Seam{b, a});
}

void LiveMesh::add_join(const Join& join, ZoneId zone) {
    Page& page = edit(join.from);
    const auto at = std::ranges::upper_bound(page.joins, join.from, {}, &format::StoredJoin::from) - page.joins.begin();
    page.joins.insert(page.joins.begin() + at, {join.from, join.to, {}, join.name, join.kind, join.area});
    page.exact_joins.insert(page.exact_joins.begin() + at, join);
    page.join_zones.insert(page.join_zones.begin() + at, zone);
    if (join.kind != JoinKind::portal) edit(join.to).arrivals.push_back({join.from, join.to});
}

void LiveMesh::remove_joins(RegionId from, const std::function<bool(const Join&)>& is_unwanted) {
    const std::span<const format::StoredJoin> own = layer.joins_from(from);
    const std::size_t first = own.data() - pages_.of(from).joins.data();
    for (std::size_t at = first + own.size(); at-- > first;) {
        const Join join = pages_.of(from).exact_joins[at];
        if (!is_unwanted(join)) continue;

        Page& page = edit(from);
        page.joins.erase(page.joins.begin() + std::ptrdiff_t(at));
        page.exact_joins.erase(page.exact_joins.begin() + std::ptrdiff_t(at));
        page.join_zones.erase(page.join_zones.begin() + std::ptrdiff_t(at));
        if (join.kind == JoinKind::portal) continue;
        auto& arrivals = edit(join.to).arrivals;
        arrivals.erase(std::ranges::find(arrivals, Seam{join.from, join.to}));
    }
}

void LiveMesh::unlink(RegionId id) {
    const Page& page = pages_.of(id);
    if (page.seams.empty() && page.joins.empty() && page.arrivals.empty()) return;

    std::vector<RegionId> others;
    for (const Seam& arrival : page.arrivals) {
        if (arrival.to != id) continue;
        others.push_back(arrival.from);
        orphans_.push_back(arrival.from);
    }
    for (const format::StoredJoin& join : layer.joins_from(id)) {
        if (join.kind == JoinKind::portal) others.push_back(join.to);
    }
    for (const RegionId other : others) remove_joins(other, [&](const Join& join) { return join.to == id; });
    remove_joins(id, [](const Join&) { return true; });

    const std::span<const Seam> own = layer.seams_from(id);
    for (const Seam seam : std::vector(own.begin(), own.end())) {
        std::erase(edit(seam.from).seams, seam);
        std::erase(edit(seam.to).seams, Seam{seam.to, seam.from});
    }
}

// ---- Publishing

std::shared_ptr<const Layer> LiveMesh::publish(std::shared_ptr<const Layer> surface) {
    const bool is_unchanged = published_ && own_pages_.empty() && published_names_ == context_.names.tables() &&
                              published_->bounds == layer.bounds && published_->open_outside == layer.open_outside &&
                              published_->surface == surface;
    if (is_unchanged) return published_;

    for (const std::uint32_t page : own_pages_) {
        const RegionId first = page * kPageRegions;
        if (pages_.find(first) != nullptr) find_clusters(layer, first, edit(first));
    }
    for (const std::uint32_t page : own_pages_) is_own_page_[page] = is_own_leaf_[page / Pages::kLeafPages] = false;
    own_pages_.clear();

    published_names_ = context_.names.tables();
    const auto made =
        make<PublishedLayer>(PublishedLayer{layer, Pages(memory_), published_names_, std::string(layer.name)});
    made->pages = pages_;
    made->pages.has_clusters = true;
    made->layer.pages = &made->pages;
    made->layer.name = made->name;
    made->layer.surface = std::move(surface);
    context_.names.describe(made->layer);
    return published_ = {made, &made->layer};
}

}  // namespace navbake::world
