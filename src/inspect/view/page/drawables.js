// Turns the viewer's state into a list of things to draw in 3D.
import { NO_WAY_IN_COLOUR, NO_WAY_OUT_COLOUR } from "./colours.js";

/** @typedef {import("./renderer.js").Drawable} Drawable @typedef {import("./viewer.js").Viewer} Viewer */

/**
 * How each of a layer's other meshes looks. Each has a toggle of its name.
 * @type {Record<string, Omit<Drawable, "mesh">>}
 */
const LOOKS = {
    waypoints: { shape: "dots", colour: [1, 1, 1, 1], byRegion: true, width: 7, lift: 0.012 },
    portals: { shape: "lines", colour: [0.5, 1, 1, 1], lift: 0.009 },
    links: { shape: "lines", colour: [1, 1, 1, 0.6], lift: 0.009 },
    walls: { shape: "triangles", colour: [1, 0.35, 0.3, 0.75], lift: 0.005 },
    stitches: { shape: "lines", colour: [0.4, 1, 0.3, 1], width: 2, lift: 0.01 },
};
const WHOLE = { uncut: true, everywhere: true };

/**
 * Cells fill their volume, so they are drawn as a sheet at the section, or else as glass.
 * @param {Viewer} viewer @returns {Drawable[]}
 */
function regionDrawables({ layer, sheet }) {
    const { faces, outlines } = sheet ?? layer.meshes;
    const uncut = sheet !== undefined, isGlass = layer.kind === "fly" && !uncut;
    const opacity = isGlass ? 0.04 : uncut ? 0.62 : 1, lift = layer.kind === "walk" ? 0.005 : 0;
    const edge = isGlass ? [1, 1, 1, 0.5] : [0.35, 0.35, 0.35, 1];
    return [
        { mesh: faces, shape: "triangles", colour: [1, 1, 1, opacity], byRegion: true, lift, uncut },
        { mesh: outlines, shape: "lines", colour: edge, byRegion: true, lift: lift + 0.002, uncut },
    ];
}

/**
 * It shows faintly through what hides it.
 * @param {import("./mesh.js").Mesh} mesh @param {number} width @returns {Drawable[]}
 */
const pathDrawables = (mesh, width) => [
    { mesh, shape: "lines", colour: [1, 1, 1, 0.12], width: 2, onTop: true, ...WHOLE },
    { mesh, shape: "lines", colour: [1, 1, 1, 1], width, lift: 0.012, ...WHOLE },
];

/** @param {Viewer} viewer @returns {Drawable[]} */
function selectionDrawables({ layer, meshes }) {
    const colour = [1, 0.95, 0.2], over = { onTop: true, ...WHOLE };
    if (layer.kind === "graph") return [{ mesh: meshes.selected, shape: "dots", width: 13, colour: [...colour, 1], ...over }];
    return [
        { mesh: meshes.selected, shape: "triangles", colour: [...colour, layer.kind === "fly" ? 0.03 : 0.3], ...over },
        { mesh: meshes.selectedOutlines, shape: "lines", width: 2, colour: [...colour, 1], ...over },
    ];
}

/** @param {Viewer} viewer */
export function drawablesOf(viewer) {
    const { scene, layer, controls, meshes } = viewer;
    /** @type {Drawable[]} */
    const list = [];
    /** @type {(toggle: string, ...drawables: Drawable[]) => void} */
    const show = (toggle, ...drawables) => void (controls.isOn(toggle) && list.push(...drawables));
    /** @type {(mesh: import("./mesh.js").Mesh, colour: number[]) => Drawable} */
    const stripes = (mesh, colour) => ({
        mesh, shape: layer.kind === "graph" ? "dots" : "triangles", width: 11, striped: true,
        colour: [...colour.map((value) => value / 255), 0.99], lift: layer.kind === "graph" ? 0.014 : 0.006,
    });

    const source = { mesh: scene.source, uncut: !controls.isOn("cut"), oneSided: controls.isOn("backs") };
    show("source", { ...source, shape: "triangles", colour: [0.66, 0.68, 0.73, 1], everywhere: true });
    list.push({ mesh: meshes.obstacles, shape: "triangles", colour: [0.8, 0.5, 0.25, 1], ...WHOLE });
    show("regions", ...regionDrawables(viewer));
    for (const [name, look] of Object.entries(LOOKS)) show(name, { mesh: layer.meshes[name], ...look });
    show("places", stripes(meshes.noWayIn, NO_WAY_IN_COLOUR), stripes(meshes.noWayOut, NO_WAY_OUT_COLOUR));
    list.push({ mesh: meshes.closed, shape: "triangles", colour: [1, 0.15, 0.15, 0.3], onTop: true, ...WHOLE });
    list.push(...selectionDrawables(viewer));
    if (layer === scene.layers[scene.firstLayer]) show("paths", ...pathDrawables(scene.paths, 2));
    list.push(...pathDrawables(meshes.tracks, 1), ...pathDrawables(meshes.path, 4));
    show("warnings",
        { mesh: meshes.markers, shape: "dots", colour: [0, 0, 0, 1], width: 16, onTop: true, ...WHOLE },
        { mesh: meshes.markers, shape: "dots", colour: [1, 0.7, 0.2, 1], width: 12, onTop: true, ...WHOLE });
    return list;
}
