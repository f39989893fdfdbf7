// What a layer lists, and overlays.

#include "runtime/c_api/handles.hpp"
#include "runtime/overlay.hpp"

using namespace navbake;
using namespace navbake::runtime;
using namespace navbake::runtime::c_api;

struct navbake_overlay : Overlay {};

namespace {

navbake_box in_input_axes(const Box& box, const Layer& layer) {
    if (!layer.upright || box.empty()) return {to_c(from_y_up(box.lo, layer.up)), to_c(from_y_up(box.hi, layer.up))};
    const Box turned =
        Transform{layer.to_input({1, 0, 0}), layer.to_input({0, 1, 0}), layer.to_input({0, 0, 1}), {}}(box);
    return {to_c(turned.lo), to_c(turned.hi)};
}

}  // namespace

navbake_layer_info navbake_describe_layer(const navbake_layer* layer) {
    const Layer& own = from_c(layer);
    const Agent& agent = own.agent;
    return {.name = to_c(own.name),
            .kind = navbake_layer_kind(own.kind),
            .agent = {agent.radius, agent.height, agent.climb, agent.slope, agent.cell, agent.cell_height,
                      gap_of(agent), ledge_margin_of(agent)},
            .bounds = in_input_axes(own.bounds, own),
            .open_outside = own.open_outside,
            .default_snap = default_snap(own),
            .id_count = own.id_count,
            .component_count = own.component_count,
            .area_count = own.areas.size(),
            .volume_count = own.volumes.size(),
            .link_count = own.link_names.size(),
            .join_count = own.joins.size()};
}

bool navbake_get_region(const navbake_layer* layer, uint32_t id, navbake_region* region) {
    const Layer& own = from_c(layer);
    if (id >= own.id_count || !own.exists(id)) return false;
    *region = {own.components[id], own.region(id).area(), own.region(id).frame.part};
    return true;
}

bool navbake_get_area(const navbake_layer* layer, size_t index, navbake_area* area) {
    const Layer& own = from_c(layer);
    if (index >= own.areas.size()) return false;
    *area = {to_c(own.areas[index].name), own.areas[index].cost};
    return true;
}

bool navbake_get_volume(const navbake_layer* layer, size_t index, navbake_volume* volume) {
    const Layer& own = from_c(layer);
    if (index >= own.volumes.size()) return false;
    const AreaVolume& found = own.volumes[index];
    *volume = {to_c(found.name), found.area, in_input_axes(found.bounds, own)};
    return true;
}

const char* navbake_get_link(const navbake_layer* layer, size_t index) {
    const Layer& own = from_c(layer);
    return index < own.link_names.size() ? to_c(own.link_names[index]) : nullptr;
}

bool navbake_get_join(const navbake_layer* layer, size_t index, navbake_join* join) {
    const Layer& own = from_c(layer);
    if (index >= own.joins.size()) return false;
    const Join found = own.join(own.joins[index]);
    const auto point = [&](Vec3 p) { return to_c(own.to_input(p)); };
    *join = {.kind = navbake_join_kind(found.kind),
             .name = found.name == 0 ? "" : to_c(own.link_names[found.name - 1]),
             .area = found.area,
             .from = found.from,
             .to = found.to,
             .start = {point(found.start_a), point(found.start_b)},
             .end = {point(found.end_a), point(found.end_b)}};
    return true;
}

const char* navbake_layer_kind_name(navbake_layer_kind kind) { return name_of(LayerKind(kind)); }

const char* navbake_join_kind_name(navbake_join_kind kind) { return name_of(JoinKind(kind)); }

navbake_overlay* navbake_overlay_create(const navbake_layer* base, const navbake_box* obstacles, size_t count,
                                        double radius) {
    return new navbake_overlay{{from_c(base), {reinterpret_cast<const Box*>(obstacles), count}, radius}};
}

void navbake_overlay_destroy(navbake_overlay* overlay) { delete overlay; }

const navbake_layer* navbake_overlay_layer(const navbake_overlay* overlay) { return to_c(&overlay->layer()); }
