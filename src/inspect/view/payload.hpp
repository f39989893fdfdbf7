#pragma once
// The binary data of the viewer's page.

#include <span>
#include <vector>
#include "format/blob.hpp"
#include "format/types.hpp"
#include "inspect/regions.hpp"
#include "support/json.hpp"

namespace navbake::inspect {

// The numbers that a page carries. page/scene.js unpacks them.

/// Triangles, lines or points, each vertex with the region that it belongs to.
class PageMesh {
public:
    /// Shares the points that `owner` has just used.
    void add(std::span<const Vec3> corners, RegionId owner);
    void add(std::initializer_list<Vec3> corners, RegionId owner) { add(std::span(corners), owner); }

    std::vector<Vec3> points;
    std::vector<std::uint32_t> owners, indices;
};

/// Gathers arrays in one buffer. Each `add` returns an accessor: the JSON that locates its array there.
class Payload {
public:
    /// Points are stored relative to `origin`, so that single precision serves far from the world's.
    explicit Payload(Vec3 origin) : origin_(origin) {}

    [[nodiscard]] Vec3 local(Vec3 p) const { return p - origin_; }
    [[nodiscard]] Box local(const Box& box) const { return box.moved(-origin_); }

    Json add(std::span<const float> numbers);
    Json add(std::span<const std::uint32_t> numbers);
    Json add(std::span<const Vec3> points);
    Json add(const PageMesh& mesh);
    Json add(std::span<const std::byte> bytes);

    /// The scene and the compressed buffer, as JSON that is safe inside a script element.
    [[nodiscard]] std::string json(const Json& scene) const;

private:
    [[nodiscard]] Json next_array(const char* kind, std::size_t count) const;

    Vec3 origin_;
    std::string buffer_;
};

/// All that the viewer can draw of a layer.
struct LayerMeshes {
    /// Triangles.
    PageMesh faces, walls;
    /// Lines. Stitches are the portals between frames.
    PageMesh outlines, portals, links, stitches;
    /// Points.
    PageMesh waypoints;
};

[[nodiscard]] LayerMeshes meshes_of(const Layer& layer);

/// The regions, links and places of a layer, as page/scene.js describes them.
[[nodiscard]] Json layer_json(Payload& payload, const format::Blob& blob, const Layer& layer);

}  // namespace navbake::inspect
