#include "blob/write.hpp"

#include <navbake_generated.h>

#include <cstring>

#include "blob/clusters.hpp"
#include "blob/finish.hpp"
#include "blob/landmarks.hpp"
#include "blob/link_packer.hpp"
#include "blob/sector.hpp"
#include "blob/spatial_order.hpp"
#include "blob/zones.hpp"
#include "format/checksum.hpp"
#include "format/piece.hpp"
#include "support/parallel.hpp"

namespace navbake::blob {
namespace {

using flatbuffers::Offset;

fb::Vec3d stored(Vec3 v) { return {v.x + 0.0, v.y + 0.0, v.z + 0.0}; }  // adding zero turns -0 into 0
fb::Vec3f stored_float(Vec3 v) { return {float(v.x), float(v.y), float(v.z)}; }
fb::Transform stored(const Transform& t) { return {stored(t.x), stored(t.y), stored(t.z), stored(t.origin)}; }
fb::Point stored(Int3 p) { return {std::uint16_t(p.x), std::uint16_t(p.y), std::uint16_t(p.z)}; }
fb::Box stored(const IntBox& box) { return {stored(box.lo), stored(box.hi)}; }
fb::Bounds stored(const Box& box) { return {stored(box.lo), stored(box.hi)}; }
fb::Cut stored(const Cut& cut) { return {cut.offset, cut.normal}; }
fb::Seam stored(const Seam& seam) { return {seam.from, seam.to}; }
fb::DetailTriangle stored(const DetailTriangle& t) { return {t[0], t[1], t[2]}; }

fb::Hazard stored(const format::StoredHazard& h) {
    return {{h.at[0], h.at[1], h.at[2]},
            h.floor_lo[0],
            h.floor_lo[1],
            h.floor_hi[0],
            h.floor_hi[1],
            h.half_size[0],
            h.half_size[1],
            h.floor_height,
            h.least_radius,
            h.most_radius,
            h.scale};
}

std::vector<std::uint32_t> corners_of(const IndexedMesh& mesh) {
    std::vector<std::uint32_t> corners;
    for (const auto& face : mesh.faces) corners.insert(corners.end(), face.begin(), face.end());
    return corners;
}

/// Links as steps from their owner, the short way round the piece. Steps repeat far more often than ids do.
Lists<std::uint32_t> relative_links(const Piece& piece, LayerKind kind) {
    Lists<std::uint32_t> steps = piece.links;
    const auto count = static_cast<std::int32_t>(piece.size());
    for (std::int32_t owner = 0; owner < count; ++owner) {
        const std::span run(steps.items.data() + steps.starts[owner], piece.links[owner].size());
        if (kind != LayerKind::walk) std::sort(run.begin(), run.end());
        for (std::uint32_t& link : run) {
            const std::int32_t step = link == kNoRegion ? 0 : std::int32_t(link) - owner;
            link = format::zigzag(step * 2 >= count ? step - count : step * 2 < -count ? step + count : step);
        }
    }
    return steps;
}

/// What a piece needs beyond its own fields. Worked out on all threads, ahead of the serial builder.
struct Packing {
    PackedRuns links;
    std::vector<std::uint32_t> link_counts;
    std::vector<IntBox> index;
    std::vector<PackedNormal> normals, palette;

    Packing() = default;
    Packing(const Piece& piece, LayerKind kind)
        : links(pack_runs(relative_links(piece, kind))),
          index(build_index(region_bounds(piece, kind), leaf_size_of(kind))),
          normals(piece.normals),
          palette(piece.normals) {
        for (std::uint32_t i = 0; i < piece.size(); ++i) link_counts.push_back(std::uint32_t(piece.links[i].size()));

        std::sort(palette.begin(), palette.end());
        palette.erase(std::unique(palette.begin(), palette.end()), palette.end());
        const bool palette_is_smaller =
            palette.size() <= 256 && palette.size() * 2 + 8 < normals.size() && palette.back() > 0xFF;
        if (!palette_is_smaller) palette.clear();
        if (palette.empty()) return;
        for (PackedNormal& normal : normals)
            normal = std::lower_bound(palette.begin(), palette.end(), normal) - palette.begin();
    }
};

/// Each table's fields are built in braces, whose order of evaluation is fixed, so every compiler gives the same bytes.
class Writer {
public:
    explicit Writer(bool has_landmarks) : has_landmarks_(has_landmarks) {}

    std::string write(const Model& model, const SectorModel* sector = nullptr) {
        const auto settings = builder_.CreateString(model.settings);
        const auto areas = tables(model.areas, [&](const Area& area) {
            return fb::CreateArea(builder_, builder_.CreateString(area.name), area.cost);
        });
        const auto layers = tables(model.layers, [&](const Layer& layer) { return shared_table(layer, model); });
        const auto parts = tables(model.parts, [&](const Part& part) {
            const fb::Transform to_layer = stored(part.to_layer);
            return fb::CreatePart(builder_, builder_.CreateSharedString(part.name), part.shape, &to_layer);
        });
        const auto shapes = tables(model.shapes, [&](const Shape& shape) { return table(shape); });
        Warnings placed;
        std::copy_if(model.notes.begin(), model.notes.end(), std::back_inserter(placed),
                     [](const Warning& w) { return w.position; });
        const auto notes = tables(placed, [&](const Warning& note) {
            const fb::Vec3d position = stored(*note.position);
            return fb::CreateNote(builder_, builder_.CreateString(note.message), &position);
        });

        const auto volumes = tables(model.volumes, [&](const AreaVolume& volume) {
            const fb::Bounds bounds = stored(volume.bounds);
            return fb::CreateAreaVolume(builder_, builder_.CreateSharedString(volume.name), volume.area, &bounds);
        });

        const Offset<fb::Sector> square = sector != nullptr ? table(*sector) : 0;
        constexpr std::uint32_t kToBeSet = 1;  // a field with its default value would be left out
        fb::FinishBlobBuffer(builder_, fb::CreateBlob(builder_, kFormatVersion, kToBeSet, kToBeSet, fb::Axis(model.up),
                                                      settings, areas, layers, parts, shapes, notes, volumes, square));
        const std::uint32_t size = builder_.GetSize();
        flatbuffers::GetMutableRoot<flatbuffers::Table>(builder_.GetBufferPointer())
            ->SetField(fb::Blob::VT_SIZE, size, 0U);
        std::string bytes(reinterpret_cast<const char*>(builder_.GetBufferPointer()), size);
        format::seal(std::as_writable_bytes(std::span(bytes)));
        return bytes;
    }

private:
    void make_room(std::size_t bytes) const {
        if (builder_.GetSize() + bytes < 2'000'000'000) return;
        throw Error(Exit::limit_passed,
                    "the blob would pass the limit of 2 GB; raise --cell, or bake the world in several blobs");
    }

    template <class T, class Make, class Table = std::invoke_result_t<Make, const T&>>
    Offset<flatbuffers::Vector<Table>> tables(const std::vector<T>& values, Make&& make) {
        if (values.empty()) return 0;
        std::vector<Table> offsets;
        offsets.reserve(values.size());
        for (const T& value : values) offsets.push_back(make(value));
        return builder_.CreateVector(offsets);
    }

    template <class T, class Make, class Struct = std::invoke_result_t<Make, const T&>>
    Offset<flatbuffers::Vector<const Struct*>> structs(const std::vector<T>& values, Make&& make) {
        if (values.empty()) return 0;
        make_room(values.size() * sizeof(Struct));
        Struct* records = nullptr;
        const auto offset = builder_.CreateUninitializedVectorOfStructs(values.size(), &records);
        std::transform(values.begin(), values.end(), records, make);
        return offset;
    }

    template <class T>
    auto structs(const std::vector<T>& values) {
        return structs(values, [](const T& value) { return stored(value); });
    }

    template <class Narrow, class T>
    Offset<flatbuffers::Vector<Narrow>> narrowed(const std::vector<T>& values) {
        if (values.empty()) return 0;
        make_room(values.size() * sizeof(Narrow));
        return builder_.CreateVector(std::vector<Narrow>(values.begin(), values.end()));
    }

    /// All zeros need no table, unless the reader learns their count from it.
    template <class T>
    Offset<fb::Numbers> numbers(const std::vector<T>& values, bool keep_zeros = false) {
        const std::uint32_t largest = values.empty() ? 0 : *std::max_element(values.begin(), values.end());
        if (largest == 0 && (values.empty() || !keep_zeros)) return 0;
        if (largest <= 0xFF) return fb::CreateNumbers(builder_, narrowed<std::uint8_t>(values));
        if (largest <= 0xFFFF) return fb::CreateNumbers(builder_, 0, narrowed<std::uint16_t>(values));
        return fb::CreateNumbers(builder_, 0, 0, narrowed<std::uint32_t>(values));
    }

    Offset<fb::Piece> table(const Piece& piece, const Packing& packing, LayerKind kind,
                            const std::vector<LandmarkDistances>& bearings) {
        const std::tuple fields{
            structs(piece.boxes),
            numbers(piece.cuts.starts),
            structs(piece.cuts.items),
            structs(piece.vertices),
            numbers(piece.corners.starts),
            numbers(piece.corners.items),
            numbers(piece.detail_points.starts),
            structs(piece.detail_points.items, [](Int3 p) { return fb::DetailPoint(p.x, p.y, p.z); }),
            numbers(piece.detail_triangles.starts),
            structs(piece.detail_triangles.items),
            numbers(packing.normals),
            narrowed<std::uint16_t>(packing.palette),
            numbers(piece.areas),
            numbers(packing.links.offsets),
            numbers(packing.link_counts),
            numbers(packing.links.values, true),
            structs(packing.index),
            std::uint8_t(leaf_size_of(kind)),
            structs(bearings, [](const LandmarkDistances& b) { return fb::Bearings(b[0], b[1], b[2], b[3]); })};
        return std::apply([&](auto... field) { return fb::CreatePiece(builder_, piece.size(), field...); }, fields);
    }

    Offset<fb::Occluders> table(const std::vector<Triangle>& triangles) {
        if (triangles.empty()) return 0;
        const Box bounds = bounds_of(triangles);
        const double step = std::max(bounds.size()[largest_axis(bounds.size())], tolerance::kNegligible) / kLatticeMax;
        const auto on_lattice = [&](Vec3 p) { return floor_to_int((p - bounds.lo) / step + Vec3::all(0.5)); };
        std::vector<IntBox> boxes;
        boxes.reserve(triangles.size());
        for (const Triangle& t : triangles) boxes.push_back({on_lattice(bounds_of(t).lo), on_lattice(bounds_of(t).hi)});

        std::vector<Triangle> ordered;
        std::vector<IntBox> groups((triangles.size() + kOccluderGroup - 1) / kOccluderGroup);
        for (const std::uint32_t index : spatial_order(boxes, kOccluderGroup)) {
            groups[ordered.size() / kOccluderGroup].add(boxes[index]);
            ordered.push_back(triangles[index]);
        }
        const IndexedMesh mesh = weld(ordered);
        const fb::Transform to_layer = stored(Transform::translation(bounds.lo) * Transform::scaling(Vec3::all(step)));
        const std::tuple fields{structs(mesh.vertices, [&](Vec3 p) { return stored(on_lattice(p)); }),
                                numbers(corners_of(mesh), true), structs(groups)};
        return std::apply([&](auto... field) { return fb::CreateOccluders(builder_, &to_layer, field...); }, fields);
    }

    Offset<fb::Clusters> table(const ClusterTable& clusters) {
        if (clusters.regions.empty()) return 0;
        const std::tuple fields{narrowed<std::uint32_t>(clusters.run_starts),
                                numbers(clusters.runs_before),
                                numbers(clusters.of_run),
                                numbers(clusters.regions, true),
                                numbers(clusters.borders.starts),
                                structs(clusters.borders.items, [](const format::StoredBorder& border) {
                                    return fb::Border(stored(border.bounds.value()), border.to, border.join);
                                })};
        return std::apply([&](auto... field) { return fb::CreateClusters(builder_, field...); }, fields);
    }

    /// Writes a layer of the model once, although a graph may refer to it as well.
    Offset<fb::Layer> shared_table(const Layer& layer, const Model& model) {
        if (const auto known = written_.find(&layer); known != written_.end()) return known->second;
        Offset<fb::Layer> surface = 0;
        if (layer.surface) {
            const auto listed = std::ranges::find_if(model.layers, [&](const Layer& other) {
                return other.kind == LayerKind::walk && other.name == layer.surface->name;
            });
            surface = shared_table(listed != model.layers.end() ? *listed : *layer.surface, model);
        }
        return written_[&layer] = table(in_spatial_order(layer), surface, model.volumes.size());
    }

    Offset<fb::Layer> table(Layer layer, Offset<fb::Layer> surface, std::size_t volume_count) {
        const ZoneTable zones = number_zones(layer, volume_count);
        const Landmarks landmarks =
            has_landmarks_ ? place_landmarks(layer)
                           : Landmarks{.bearings = {layer.pieces.size(), std::vector<LandmarkDistances>()}};
        const std::vector<RegionId> firsts = first_regions(layer);
        const auto packings =
            parallel_map(layer.pieces.size(), [&](std::size_t i) { return Packing(layer.pieces[i], layer.kind); });
        const Components::Labels components = label_components(layer);

        const auto from_corner = [&](Vec3 p) { return stored_float(p - layer.bounds.lo); };
        const auto name = builder_.CreateString(layer.name);
        const std::tuple fields{
            tables(layer.pieces,
                   [&](const Piece& piece) {
                       const auto index = &piece - layer.pieces.data();
                       return table(piece, packings[index], layer.kind, landmarks.bearings[index]);
                   }),
            structs(layer.frames,
                    [&](const Frame& frame) {
                        return fb::Frame(stored(frame.to_layer), frame.piece, firsts[&frame - layer.frames.data()],
                                         frame.part, frame.derived);
                    }),
            structs(layer.seams),
            structs(
                layer.joins,
                [&](const Join& join) {
                    const auto frame = std::upper_bound(firsts.begin(), firsts.end(), join.from) - firsts.begin() - 1;
                    const auto local = [&](Vec3 p) { return stored_float(p - layer.frames[frame].to_layer.origin); };
                    return fb::Join(join.from, join.to, local(join.start_a), local(join.start_b), local(join.end_a),
                                    local(join.end_b), join.name, fb::JoinKind(join.kind), join.area);
                }),
            tables(layer.link_names, [&](const std::string& text) { return builder_.CreateString(text); }),
            numbers(components.of),
            components.count,
            landmarks.step,
            numbers(zones.of_region),
            numbers(zones.of_join),
            numbers(zones.marks.starts),
            numbers(zones.marks.items, true),
            narrowed<float>(layer.costs.areas),
            narrowed<float>(layer.costs.volumes),
            narrowed<float>(layer.costs.links),
            narrowed<float>(layer.costs.kinds),
            layer.jumps.down,
            layer.jumps.across,
            layer.jumps.mantle,
            numbers(layer.join_clearances),
            table(layer.occluders),
            surface,
            float(layer.spacing),
            structs(layer.barriers,
                    [&](const Barrier& b) {
                        return fb::Barrier(from_corner(b.a), from_corner(b.b), from_corner(b.at), float(b.measure),
                                           fb::BarrierCause(b.cause));
                    }),
            structs(layer.hazards,
                    [&](const format::Hazard& hazard) {
                        return stored(format::StoredHazard::of(hazard, layer.bounds.lo, layer.agent.cell));
                    }),
            layer.agent.gap,
            layer.agent.ledge_margin,
            structs(layer.link_markers,
                    [&](const Join& link) {
                        const fb::Vec3f start = from_corner(link.start_a), end = from_corner(link.end_a);
                        return fb::Join(0, 0, start, start, end, end, link.name, fb::JoinKind(link.kind), link.area);
                    }),
            table(find_clusters(layer, zones))};
        const Agent& a = layer.agent;
        const fb::Agent agent(a.radius, a.height, a.climb, a.slope, a.cell, a.cell_height);
        const fb::Bounds bounds = stored(layer.bounds);
        return std::apply(
            [&](auto... field) {
                return fb::CreateLayer(builder_, name, fb::Kind(layer.kind), &agent, &bounds, layer.open_outside,
                                       field...);
            },
            fields);
    }

    Offset<fb::Shape> table(const Shape& shape) {
        std::vector<Triangle> triangles = shape.triangles;
        std::vector<std::uint8_t> areas = shape.areas;
        const auto volumes = structs(shape.volumes, [&](const Volume& volume) {
            const fb::Volume record(static_cast<std::uint32_t>(triangles.size()), volume.area);
            triangles.insert(triangles.end(), volume.triangles.begin(), volume.triangles.end());
            return record;
        });
        areas.resize(triangles.size());
        const IndexedMesh mesh = weld(triangles);
        const Vec3 centre = mesh.vertices.empty() ? Vec3{} : to_vec(floor_to_int(bounds_of(triangles).centre()));

        const fb::Vec3d origin = stored(centre);
        const std::tuple fields{structs(mesh.vertices, [&](Vec3 p) { return stored_float(p - centre); }),
                                numbers(corners_of(mesh), true),
                                numbers(areas),
                                volumes,
                                numbers(shape.object_starts),
                                shape.hollow};
        return std::apply([&](auto... field) { return fb::CreateShape(builder_, &origin, field...); }, fields);
    }

    Offset<fb::Exits> table(const std::string& layer, const std::vector<format::Exit>& exits) {
        const Vec3 origin = exits.front().link.start_a;
        const auto local = [&](Vec3 p) { return stored_float(p - origin); };
        std::vector<std::uint32_t> marks;
        const auto links = structs(exits, [&](const format::Exit& exit) {
            const Join& link = exit.link;
            return fb::Exit(local(link.start_a), local(link.start_b), local(link.end_a), local(link.end_b), link.name,
                            fb::JoinKind(link.kind), link.area, std::uint32_t(exit.marks.size()));
        });
        for (const format::Exit& exit : exits) {
            for (const VolumeMark mark : exit.marks) marks.push_back(mark.code());
        }
        const auto codes = builder_.CreateVector(marks);
        const fb::Vec3d from = stored(origin);
        return fb::CreateExits(builder_, builder_.CreateString(layer), &from, links, codes);
    }

    Offset<fb::Sector> table(const SectorModel& sector) {
        std::vector<Offset<fb::Exits>> exits;
        for (const auto& [layer, links] : sector.exits) {
            if (!links.empty()) exits.push_back(table(layer, links));
        }
        const auto [size, x, z, is_apart] = sector.square;
        return fb::CreateSector(builder_, size, x, z, builder_.CreateVector(exits), is_apart);
    }

    bool has_landmarks_;
    flatbuffers::FlatBufferBuilder builder_;
    std::map<const Layer*, Offset<fb::Layer>> written_;
};

}  // namespace

std::string write(const Model& model) { return Writer(true).write(model); }

std::string write_without_landmarks(const Model& model) { return Writer(false).write(model); }

std::string write(const SectorModel& sector) { return Writer(true).write(sector.model, &sector); }

}  // namespace navbake::blob
