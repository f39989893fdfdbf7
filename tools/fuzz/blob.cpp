#include "format/blob.hpp"

#include "format/cell.hpp"
#include "format/checksum.hpp"
#include "format/walk_polygon.hpp"
#include "runtime/query.hpp"
#include "targets.hpp"

namespace navbake::fuzz {
namespace {

using format::Layer;
using format::Region;

constexpr Vec3 kFrom{1, 0.5, 2}, kTo{9, 0.5, 3};

/// Keeps the compiler from dropping a call whose result is not needed.
void use(double value) { [[maybe_unused]] const volatile double kept = value; }

void visit_cell(const Layer& layer, const Region& region) {
    const format::Cell cell(region);
    use(cell.volume() + cell.centre().x + cell.closest_point(kFrom).x + cell.clip(kFrom, kTo).enter);
    layer.for_each_neighbour(region, [&](const Region& other) { use(portal_between(region, other, 0.1).size()); });
}

void visit_floor(const Layer& layer, const Region& region) {
    const format::WalkPolygon floor(region);
    use(floor.area() + floor.closest_point(kFrom).y + normal_of(region).y);
    for (int i = 0; i < floor.triangle_count(); ++i) use(area(floor.triangle(i)));
    for (int edge = 0; edge < floor.outline().size(); ++edge) use(floor.neighbour(layer, edge));
}

void visit_records(const Layer& layer) {
    layer.for_each_region([&](const Region& region) {
        require(region.area() < layer.areas.size());
        if (layer.kind == LayerKind::fly) visit_cell(layer, region);
        if (layer.kind == LayerKind::walk) visit_floor(layer, region);
        if (layer.kind == LayerKind::graph) use(waypoint(region).x + normal_of(region).y);
        layer.for_each_neighbour(region, [&](const Region& other) { require(other.id() < layer.id_count); });
        for (const format::StoredJoin& stored : layer.joins_from(region.id())) {
            const Join join = layer.join(stored);
            require(join.to < layer.id_count && join.name <= layer.link_names.size() && join.area < layer.areas.size());
        }
    });
    layer.for_each_near({kFrom, kTo}, [&](const Region& region) { require(region.id() < layer.id_count); });
}

/// Asks between the middles of regions, so that the queries land on the mesh wherever the damage has put it.
void ask_queries(const Layer& layer) {
    std::vector<Vec3> points{kFrom, kTo};
    layer.for_each_region([&](const Region& region) {
        if (points.size() >= 6) return;
        const Vec3 middle = layer.kind == LayerKind::fly    ? format::Cell(region).centre()
                            : layer.kind == LayerKind::walk ? format::WalkPolygon(region).outline().centre()
                                                            : waypoint(region);
        points.push_back(from_y_up(middle, layer.up));
    });
    runtime::Query query(layer, 64);
    std::array<runtime::Reached, 8> reached;
    for (const Vec3& from : points) {
        use(query.nearest_wall(from, 5).has_value() + query.random_point(from, 20, 1).has_value() +
            query.flood(from, 20, reached).size());
        for (const Vec3& to : points) {
            use(query.find_path(from, to, {.partial = true}).length +
                query.find_path(from, to, {.smooth = true}).length);
            use(query.raycast(from, to).has_value() + query.sweep(from, to, 1).has_value() +
                query.move_along_surface(from, to).has_value());
        }
    }
}

}  // namespace

void damaged_blob(std::string_view edits) {
    static const std::string sample = sample_blob();
    const auto whole = std::as_bytes(std::span(sample));
    std::vector<std::byte> bytes(whole.begin(), whole.end());
    const bool is_intact = edits.size() < 3;
    for (; edits.size() >= 3; edits.remove_prefix(3)) {
        const std::size_t at = static_cast<unsigned char>(edits[0]) | static_cast<unsigned char>(edits[1]) << 8;
        bytes[at % bytes.size()] = static_cast<std::byte>(edits[2]);
    }
    format::seal(bytes);

    format::Blob blob;
    if (blob.open(bytes) != format::OpenError::none) return require(!is_intact && blob.layers.empty());
    for (const Layer& layer : blob.layers) {
        visit_records(layer);
        ask_queries(layer);
    }
    for (const format::Part& part : blob.parts) require(part.shape < std::ssize(blob.shapes));
    for (const format::Shape& shape : blob.shapes) {
        for (std::uint32_t i = 0; i < shape.corners.size; ++i) use(shape.vertices[shape.corners[i]][0]);
    }
}

}  // namespace navbake::fuzz
