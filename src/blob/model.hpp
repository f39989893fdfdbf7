#pragma once
// A blob's content as plain data: what the stages produce and the writer packs. schemas/navbake.fbs describes each
// field; here numbers are at full width, links are absolute, and regions may come in any order.

#include <map>
#include <memory>
#include <string>

#include "format/hazards.hpp"
#include "format/types.hpp"
#include "geometry/transform.hpp"
#include "support/error.hpp"
#include "support/lists.hpp"

namespace navbake::blob {

struct Piece {
    std::vector<IntBox> boxes;
    Lists<Cut> cuts;

    std::vector<Int3> vertices;
    Lists<std::uint32_t> corners;
    Lists<Int3> detail_points;
    Lists<DetailTriangle> detail_triangles;

    /// Empty means all zero, for both.
    std::vector<PackedNormal> normals;
    std::vector<std::uint8_t> areas;

    /// Every region has a list. A polygon has one entry for each edge, with `kNoRegion` where there is no neighbour.
    Lists<RegionId> links;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(links.size()); }
};

/// Region ids run through the frames in order.
struct Frame {
    Transform to_layer;
    std::uint32_t piece = 0;
    std::uint32_t part = 0;
    bool derived = false;
};

/// In rising order, and each volume once.
using Marks = std::vector<VolumeMark>;

/// What a metre costs one agent. Each list is empty, or has an entry for each area, volume, link name or kind of join.
struct Costs {
    std::vector<float> areas, volumes, links, kinds;
};

struct Layer {
    std::string name;
    LayerKind kind = LayerKind::walk;
    Agent agent;
    Box bounds;
    bool open_outside = false;

    std::vector<Piece> pieces;
    std::vector<Frame> frames;
    /// Regions of a shared piece that do not exist in one of its placements.
    std::vector<RegionId> removed;
    std::vector<Seam> seams;
    std::vector<Join> joins;
    std::vector<std::string> link_names;
    /// Only for a part: the authored links between their markers, whether or not they reach this layer.
    std::vector<Join> link_markers;

    /// Regions without marks are left out.
    std::map<RegionId, Marks> marks;
    /// Both are empty, or have an entry for each join. They are set last, when the joins no longer change.
    std::vector<Marks> join_marks;
    std::vector<std::uint32_t> join_clearances;
    Costs costs;
    Jumps jumps;
    std::vector<Triangle> occluders;
    std::vector<Barrier> barriers;
    std::vector<format::Hazard> hazards;

    /// Only for a graph. A surface that has the name of a layer of the model is that layer, and is stored once.
    std::shared_ptr<const Layer> surface;
    double spacing = 0;
};

struct AreaVolume {
    std::string name;
    std::uint8_t area = 0;
    Box bounds;
    /// Empty where it was read from a blob without collision geometry.
    std::vector<Triangle> triangles;
};

struct Area {
    std::string name;
    float cost = 1;
};

struct Volume {
    std::vector<Triangle> triangles;
    /// -1 for a volume that is closed to agents.
    int area = -1;
};

struct Shape {
    std::vector<Triangle> triangles;
    std::vector<std::uint8_t> areas;
    std::vector<Volume> volumes;
    std::vector<std::uint32_t> object_starts;
    bool hollow = false;
};

struct Part {
    std::string name;
    int shape = -1;
    Transform to_layer;
};

/// Everything is in layer space, where Y is up.
struct Model {
    Axis up = Axis::y;
    std::string settings;
    std::vector<Area> areas{{"default"}};
    std::vector<Layer> layers;
    std::vector<Part> parts;
    std::vector<Shape> shapes;
    /// Those with a position are stored.
    Warnings notes;
    /// Where there are shapes, these follow the order of the parts and of their shapes' area volumes.
    std::vector<AreaVolume> volumes;
    /// That of the blob that it was read from. Format 1 has no marks.
    std::uint32_t format_version = kFormatVersion;
};

}  // namespace navbake::blob
