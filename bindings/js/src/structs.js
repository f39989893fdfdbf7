// The structs of navbake.h, navbake_world.h and navbake_agents.h. wasm/module.cpp asserts their sizes.

import { bool, choice, f32, f64, struct, text, u32, u64, u8, vec3 } from "./layout.js";

export const box = struct({ lo: vec3, hi: vec3 });

export const blobInfo = struct({
    formatVersion: u32, up: choice("x", "y", "z"), settings: text, bytes: u32, layers: u32, parts: u32, notes: u32,
});
export const layerInfo = struct({
    name: text,
    kind: choice("walk", "fly", "graph"),
    agent: struct({ radius: f64, height: f64, climb: f64, slope: f64, cell: f64, cellHeight: f64, gap: f64, ledgeMargin: f64 }),
    bounds: box,
    openOutside: bool,
    defaultSnap: f64,
    ids: u32, components: u32, areas: u32, volumes: u32, links: u32, joins: u32,
});
export const areaInfo = struct({ name: text, cost: f32 });
export const volumeInfo = struct({ name: text, area: u32, bounds: box });

export const pathOptions = struct({ snap: f64, partial: bool, smooth: bool });
export const pathHeader = struct({
    status: choice("ok", "no_path", "off_mesh", "too_long", "partial", "searching"), length: f64, points: u32, count: u32,
});
export const pathLink = struct({
    kind: choice("portal", "bridge", "jump_down", "jump_across", "mantle", "authored"),
    name: text, area: u32, from: vec3, to: vec3, point: u32,
});
export const rayHit = struct({ fraction: f64, point: vec3, normal: vec3 });
export const nearestWall = struct({ distance: f64, point: vec3 });

export const placement = struct({ position: vec3, rotation: struct({ x: f64, y: f64, z: f64, w: f64 }) });
export const marking = struct({ area: u32, name: u32 });

export const crowdSettings = struct({
    budget: u32, nodes: u32, pathRoom: u32, corridorRoom: u32, filters: u32, tasks: u32, horizon: f64, patience: f64,
    allocator: u32,
});
export const agentSettings = struct({
    radius: f64, speed: f64, acceleration: f64, turnRate: f64, priority: u8, filter: u8, crossesLinks: bool,
    passesThrough: bool,
});
export const agentState = choice("idle", "searching", "moving", "at_link", "on_link", "arrived", "no_path", "off_mesh");
export const formationSlot = struct({ agent: u64, right: f64, up: f64, behind: f64 });
export const agentView = struct({
    state: agentState, position: vec3, velocity: vec3, heading: vec3, corner: vec3, remaining: f64, link: pathLink,
});
