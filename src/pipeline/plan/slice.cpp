#include "pipeline/plan/slice.hpp"

#include "pipeline/stages.hpp"
#include "support/digest.hpp"
#include "support/serialize.hpp"

namespace navbake::scene {

void serialize(auto& archive, Object& object) { archive(object.name, object.first, object.count, object.is_hull); }
void serialize(auto& archive, Volume& volume) { archive(volume.name, volume.triangles, volume.area); }
void serialize(auto& archive, Link& link) { archive(link.name, link.from, link.to, link.two_way, link.area); }

void serialize(auto& archive, Scene& scene) {
    archive(scene.up, scene.triangles, scene.triangle_areas, scene.objects, scene.cutters, scene.blocked_volumes,
            scene.area_volumes, scene.links, scene.areas);
}

}  // namespace navbake::scene

namespace navbake::pipeline {

void serialize(auto& archive, MarkedScene& marked) { archive(marked.scene, marked.costs.volumes, marked.costs.links); }
void serialize(auto& archive, AgentScenes& scenes) { archive(scenes.common, scenes.own); }

void serialize(auto& archive, Slice& slice) {
    archive(slice.square.size, slice.square.x, slice.square.z, slice.square.is_apart, slice.up, slice.settings,
            slice.ground, slice.flight, slice.pieces, slice.distant_pieces);
}

namespace {

/// The number changes with the layout of what follows.
std::string header_of(std::string_view body) { return "navbake slice 1 " + digest_of(body).hex() + '\n'; }

}  // namespace

std::string write_slice(const Slice& slice) {
    const std::string body = to_bytes(slice);
    return header_of(body) + body;
}

Slice read_slice(std::string bytes) {
    const std::string header = bytes.substr(0, header_of("").size());
    if (header != header_of(bytes.erase(0, header.size())))
        throw Error(Exit::bad_input, "not a slice of this navbake, or damaged; make the plan again");
    Slice slice;
    from_bytes(std::move(bytes), slice);
    return slice;
}

std::string write_piece(const AgentScenes& piece) { return to_bytes(piece); }

std::vector<AgentScenes> read_pieces(std::string bytes) {
    std::istringstream stream(std::move(bytes));
    cereal::BinaryInputArchive archive(stream);
    std::vector<AgentScenes> pieces;
    while (stream.peek() != std::istringstream::traits_type::eof()) archive(pieces.emplace_back());
    return pieces;
}

Halo::Halo(const Settings& settings) {
    for (const AgentSettings& agent : settings.agents) {
        // An agent that also flies has the larger of its two default radii.
        const Agent body = body_of(agent, LayerKind::walk);
        const double clearance = std::max({body.radius, ledge_margin_of(body), body.cell}) + kSpareCells * body.cell;
        const double near = 2 * clearance + gap_of(body) + 4 * body.cell + body.height;
        const double far = near + agent.jump_across + agent.jump_down + agent.mantle;
        landing = std::max(landing, far);
        geometry = std::max(geometry, far + near);
    }
}

}  // namespace navbake::pipeline
