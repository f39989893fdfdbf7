#include "format/joins.hpp"
#include "blob/zones.hpp"
#include "sectors/stages.hpp"

namespace navbake::sectors {
namespace {

Interval fractions_in(const Fragment& fragment, Vec3 a, Vec3 b) {
    const Box& limits = fragment.limits;
    return clip_segment(limits.moved(Vec3::all(-tolerance::kTransform)), a, b);
}

void carry_join(const format::Layer& whole, const format::StoredJoin& stored, CutLayer& cut) {
    const Join join = whole.join(stored);
    const blob::Marks marks = blob::marks_of(whole.zones, whole.zone_of(stored));
    for (const Fragment& from : cut.fragments[join.from]) {
        const Interval leaving = fractions_in(from, join.start_a, join.start_b);
        if (leaving.empty()) continue;
        SectorLayer& sector = cut.sectors[from.square];
        for (const Fragment& to : cut.fragments[join.to]) {
            const Interval arriving = fractions_in(to, join.end_a, join.end_b);
            const Interval both{std::max(leaving.enter, arriving.enter), std::min(leaving.leave, arriving.leave)};
            if (both.leave - both.enter < tolerance::kSingle) continue;
            Join part = format::part_of(join, both);
            if (to.square != from.square) {
                // A world takes the jumps between waypoints from the surface.
                if (whole.kind != LayerKind::graph || join.kind == JoinKind::bridge)
                    sector.exits.push_back({part, marks});
                continue;
            }
            part.from = from.region;
            part.to = to.region;
            sector.layer.joins.push_back(part);
            sector.layer.join_marks.push_back(marks);
            sector.layer.join_clearances.push_back(whole.join_clearances[&stored - whole.joins.data()]);
        }
    }
}

}  // namespace

void carry_marks_and_joins(const format::Layer& whole, CutLayer& cut) {
    for (RegionId id = 0; id < whole.id_count; ++id) {
        if (whole.zone_of(id) == 0) continue;
        for (const Fragment& fragment : cut.fragments[id])
            cut.sectors[fragment.square].layer.marks[fragment.region] = blob::marks_of(whole.zones, whole.zone_of(id));
    }
    for (auto& [square, sector] : cut.sectors) {
        sector.layer.join_marks.resize(sector.layer.joins.size());
        sector.layer.join_clearances.resize(sector.layer.joins.size());
    }
    for (const format::StoredJoin& stored : whole.joins) {
        if (stored.kind != JoinKind::portal) carry_join(whole, stored, cut);
    }
}

}  // namespace navbake::sectors
