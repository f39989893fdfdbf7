#include "sectors/sectors.hpp"

#include <fmt/core.h>

#include <set>

#include "blob/read.hpp"
#include "sectors/stages.hpp"
#include "support/parallel.hpp"

namespace navbake::sectors {
namespace {

/// In metres: how far beyond a square geometry can change a layer within it, or stop a point from snapping there.
double reach_of(const blob::Layer& layer) {
    const Agent& agent = layer.agent;
    return 2 * std::max(agent.radius, ledge_margin_of(agent)) + gap_of(agent) + 4 * agent.cell + layer.jumps.across;
}

template <class Item, class BoundsOf>
BoxTree<double> tree_over(const std::vector<Item>& items, BoundsOf&& bounds_of_item) {
    std::vector<Box> bounds;
    std::ranges::transform(items, std::back_inserter(bounds), bounds_of_item);
    return BoxTree<double>(bounds);
}

/// In their order.
template <class Item>
std::vector<Item> items_in(const std::vector<Item>& items, const BoxTree<double>& tree, const Box& box) {
    std::set<std::uint32_t> found;
    tree.for_each(box, [&](std::uint32_t index) { found.insert(index); });
    std::vector<Item> result;
    result.reserve(found.size());
    for (const std::uint32_t index : found) result.push_back(items[index]);
    return result;
}

CutLayer cut_layer(const format::Layer& whole, double size) {
    if (whole.component_count == 0) return {};
    CutLayer cut = whole.kind == LayerKind::walk  ? cut_ground(whole, size)
                   : whole.kind == LayerKind::fly ? cut_flight(whole, size)
                                                  : cut_waypoints(whole, size);
    carry_marks_and_joins(whole, cut);
    return cut;
}

/// Cuts one layer, and hands out its sectors.
class LayerCutter {
public:
    LayerCutter(const format::Layer& whole, double size)
        : size_(size),
          whole_(blob::read(whole)),
          cut_(cut_layer(whole, size)),
          occluders_(tree_over(whole_.occluders, [](const Triangle& t) { return bounds_of(t); })),
          barriers_(tree_over(whole_.barriers,
                              [](const Barrier& barrier) {
                                  return Box{barrier.a, barrier.a};
                              })),
          hazards_(tree_over(whole_.hazards, [](const format::Hazard& hazard) {
              return Box{flat(hazard.obstacle.lo), flat(hazard.obstacle.hi)};
          })) {}

    [[nodiscard]] const blob::Layer& whole() const { return whole_; }
    void add_squares_to(std::set<Square>& squares) const {
        for (const auto& [square, sector] : cut_.sectors) squares.insert(square);
    }

    /// Each square can be taken once, on any thread.
    SectorLayer take(Square square) {
        const Box column = column_of(square, size_), near = column.grown(reach_of(whole_) + whole_.agent.height);
        const auto found = cut_.sectors.find(square);
        const Vec3 middle{column.centre().x, whole_.bounds.lo.y, column.centre().z};
        SectorLayer sector =
            found != cut_.sectors.end() ? std::move(found->second) : SectorLayer{empty_layer(whole_, middle)};
        blob::Layer& layer = sector.layer;
        layer.name = whole_.name;
        layer.kind = whole_.kind;
        layer.agent = whole_.agent;
        layer.jumps = whole_.jumps;
        layer.spacing = whole_.spacing;
        layer.link_names = whole_.link_names;
        layer.costs = whole_.costs;
        layer.occluders = items_in(whole_.occluders, occluders_, near);
        layer.hazards = items_in(whole_.hazards, hazards_, near);
        layer.barriers = items_in(whole_.barriers, barriers_, column);
        std::erase_if(layer.barriers, [&](const Barrier& barrier) { return !column.contains(barrier.b); });
        return sector;
    }

private:
    double size_;
    blob::Layer whole_;
    CutLayer cut_;
    BoxTree<double> occluders_, barriers_, hazards_;
};

class LevelCutter {
public:
    LevelCutter(const format::Blob& whole, double size)
        : size_(size), model_(blob::read(whole)), listed_(whole.layers.size()) {
        model_.layers.clear();
        for (blob::AreaVolume& volume : model_.volumes) volume.triangles.clear();
        for (const format::Layer& layer : whole.layers) add_layer(layer);
        for (const format::Layer& layer : whole.layers) {
            if (layer.surface && whole.find_layer(layer.surface->name) == nullptr) add_layer(*layer.surface);
        }
        for (const blob::Shape& shape : model_.shapes) shapes_.emplace_back(shape, size);
    }

    std::set<Square> squares;

    /// `given` stands in for the exits of the blob.
    blob::SectorModel take(Square square, std::optional<Exits> given = std::nullopt) {
        const Box column = column_of(square, size_), near = column.grown(reach_);
        blob::SectorModel sector{.square = {.size = size_, .x = square.first, .z = square.second},
                                 .model = {.up = model_.up,
                                           .settings = model_.settings,
                                           .areas = model_.areas,
                                           .parts = model_.parts,
                                           .volumes = model_.volumes}};
        blob::Model& model = sector.model;
        for (LayerCutter& cutter : layers_) {
            auto [layer, exits] = cutter.take(square);
            sector.exits[layer.name] = std::move(exits);
            model.layers.push_back(std::move(layer));
        }
        if (given) sector.exits = std::move(*given);
        const std::vector<bool> kept_volumes = drop_unused_names(sector, near);
        add_surfaces(model.layers);
        for (const ShapeCutter& shape : shapes_) model.shapes.push_back(shape.part_in(near, kept_volumes));
        std::ranges::copy_if(model_.notes, std::back_inserter(model.notes),
                             [&](const Warning& note) { return column.contains(*note.position); });
        return sector;
    }

private:
    void add_layer(const format::Layer& layer) {
        check_size(size_, layer.agent.cell);
        if (layer.kind == LayerKind::fly) check_count(size_, layer.bounds.size().x * layer.bounds.size().z);
        const LayerCutter& cutter = layers_.emplace_back(layer, size_);
        cutter.add_squares_to(squares);
        check_count(size_, double(squares.size()) * size_ * size_);
        reach_ = std::max(reach_, reach_of(cutter.whole()));
    }

    /// Gives each graph its surface, and takes the surfaces that the blob does not list off the end.
    void add_surfaces(std::vector<blob::Layer>& layers) const {
        for (std::size_t i = 0; i < listed_; ++i) {
            const std::shared_ptr<const blob::Layer>& surface = layers_[i].whole().surface;
            if (!surface) continue;
            layers[i].surface =
                std::make_shared<blob::Layer>(*std::ranges::find(layers, surface->name, &blob::Layer::name));
            layers[i].bounds.add(layers[i].surface->bounds);
        }
        layers.resize(listed_);
    }

    double size_, reach_ = 0;
    /// Without its layers.
    blob::Model model_;
    /// First come the `listed_` layers of the blob, and then the surfaces that only a graph has.
    std::vector<LayerCutter> layers_;
    std::size_t listed_;
    std::vector<ShapeCutter> shapes_;
};

}  // namespace

blob::Layer empty_layer(const blob::Layer& like, Vec3 place) {
    blob::Piece piece;
    if (like.kind == LayerKind::fly) {
        piece.boxes = {{{0, 0, 0}, {1, 1, 1}}};
    } else if (like.kind == LayerKind::graph) {
        piece.vertices = {{0, 0, 0}};
    } else {
        piece.vertices = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}};
        piece.corners.add(std::array{0U, 1U, 2U});
        piece.links.items.assign(3, kNoRegion);
    }
    piece.links.close();
    const Transform to_layer = Transform::translation(place) * Transform::scaling(Vec3::all(like.agent.cell));
    return {.bounds = {place, place}, .pieces = {piece}, .frames = {{to_layer}}, .removed = {0}};
}

Exits exits_from(const format::Blob& blob, const format::Sector& square) {
    Exits exits;
    for (const format::Layer& listed : blob.layers) {
        const format::Layer& layer = listed.surface ? *listed.surface : listed;
        const auto [entry, is_new] = exits.try_emplace(std::string(layer.name));
        if (is_new) entry->second = cut_layer(layer, square.size).sectors[{square.x, square.z}].exits;
    }
    return exits;
}

blob::SectorModel cut_one(const format::Blob& blob, const format::Sector& square, Exits exits) {
    blob::SectorModel sector = LevelCutter(blob, square.size).take({square.x, square.z}, std::move(exits));
    sector.square = square;
    return sector;
}

void check_size(double size, double cell) {
    if (size >= kFewestCells * cell) return;
    throw Error(Exit::bad_settings,
                fmt::format("--sector {:g} is less than {} cells; make it at least {:g}, or lower --cell", size,
                            kFewestCells, kFewestCells * cell));
}

void check_count(double size, double area) {
    if (area / (size * size) <= kMostSectors) return;
    throw Error(
        Exit::limit_passed,
        fmt::format("--sector {:g} would make about {:.0f} sectors, and the limit is {:.0f}; raise it to over {:.3g}",
                    size, area / (size * size), kMostSectors, std::sqrt(area / kMostSectors)));
}

std::vector<blob::SectorModel> cut(const format::Blob& whole, double size) {
    LevelCutter level(whole, size);
    const std::vector<Square> squares(level.squares.begin(), level.squares.end());
    return parallel_map(squares.size(), [&](std::size_t i) { return level.take(squares[i]); });
}

}  // namespace navbake::sectors
