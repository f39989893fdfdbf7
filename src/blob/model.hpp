#pragma once
// A blob's content as plain data: what the stages produce and the writer packs. schemas/navbake.fbs describes each
// field; here numbers are at full width, links are absolute, and regions may come in any order.

#include <string>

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
};

}  // namespace navbake::blob
