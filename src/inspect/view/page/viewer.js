"use strict";
// Turns the controls into a list of things to draw, and starts the page.

/**
 * How each of a layer's overlays looks. Each has a toggle of its name.
 * @type {Record<string, Omit<Drawable, "mesh">>}
 */
const OVERLAYS = {
    waypoints: { shape: "dots", colour: [1, 1, 1, 1], byRegion: true, width: 7, lift: 0.012 },
    portals: { shape: "lines", colour: [0.5, 1, 1, 1], lift: 0.009 },
    links: { shape: "lines", colour: [1, 1, 1, 0.6], lift: 0.009 },
    walls: { shape: "triangles", colour: [1, 0.35, 0.3, 0.75], lift: 0.005 },
    jumps: { shape: "lines", colour: [1, 0.25, 0.8, 1], width: 2, lift: 0.01 },
    stitches: { shape: "lines", colour: [0.4, 1, 0.3, 1], width: 2, lift: 0.01 },
};
const NO_MESH = meshOf([], []);

class Viewer {
    /** @param {Scene} scene @param {HTMLCanvasElement} canvas */
    constructor(scene, canvas) {
        this.scene = scene;
        this.renderer = new Renderer(canvas);
        this.camera = new Camera();
        this.layer = scene.layers[scene.firstLayer];
        this.markers = meshOf(scene.markers.flatMap((marker) => marker.position), scene.markers.map(() => 0));
        this.selection = NO_MESH;
        this.plane = NO_PLANE;
        /** @type {{faces: Mesh, outlines: Mesh} | null} Where the section cuts a flight layer. */
        this.sheet = null;
        this.frameIsDue = false;
    }

    /** Shows the chosen layer, with the controls that suit its kind. */
    openLayer() {
        const { scene } = this;
        const layer = (this.layer = scene.layers[Number(control("layer").value)] || this.layer);
        element("status").textContent = layer.summary;
        const meshes = { ...layer.meshes, regions: layer.meshes.faces, source: scene.source, warnings: this.markers };
        for (const [name, mesh] of Object.entries(meshes)) {
            if (control(name)) control(name).disabled = mesh.indices.length === 0;
        }
        const isFlight = layer.kind === "fly";
        control("section").value = isFlight ? "xyz"[scene.axes.indexOf(1)] : "off";
        control("cut").checked = control("backs").checked = control("stitches").checked = !isFlight;
        control("links").checked = layer.kind === "graph";
        this.camera.frame(layer.bounds);
        this.select(-1);
    }

    recolour() {
        const { scene, layer } = this;
        const colouring = /** @type {"region" | "component" | "area" | "part"} */ (control("colour").value || "region");
        this.renderer.colourRegions(layer.component.length, (region) => {
            return scene.palette[(colouring === "region" ? region : layer[colouring][region]) % scene.palette.length];
        });
    }

    /** @param {string} changed The name of a control. Work that grows with the layer is redone only if it must be. */
    readControls(changed) {
        if (["layer", "colour"].includes(changed)) this.recolour();
        if (["layer", "section", "depth"].includes(changed)) this.placeSection();
        this.camera.flying = control("camera").value === "fly";
        element("reach-value").textContent = `${this.view().reach.toPrecision(3)} m`;
        if (!control("near").checked) element("reach-value").textContent = "";
        this.redraw();
    }

    placeSection() {
        const name = control("section").value, axis = this.scene.axes[["x", "y", "z"].indexOf(name)];
        [this.plane, this.sheet] = [NO_PLANE, null];
        element("depth-value").textContent = "";
        if (axis === undefined) return;
        const [low, high] = this.layer.bounds, at = low[axis] + (high[axis] - low[axis]) * control("depth").valueAsNumber;
        this.plane = [0, 1, 2].map((each) => Number(each === axis)).concat(-at);
        if (this.layer.kind === "fly") this.sheet = sectionOf(this.layer.meshes.faces, axis, at);
        element("depth-value").textContent = `${name} = ${(at + this.scene.origin[axis]).toFixed(1)}`;
    }

    /** @param {number} region -1 for none. */
    select(region) {
        const { outlines, waypoints } = this.layer.meshes;
        this.selection = region < 0 ? NO_MESH : partOf(this.layer.kind === "graph" ? waypoints : outlines, region);
        showRecord(this.scene, this.layer, region, (next) => this.select(next));
        this.redraw();
    }

    /** @param {MouseEvent} event */
    regionAt(event) {
        const { left, top } = this.renderer.canvas.getBoundingClientRect();
        return this.renderer.pick(this.drawables(), this.view(), event.clientX - left, event.clientY - top);
    }

    /** @param {Vec} point */
    visit(point) {
        this.camera.visit(point);
        this.redraw();
    }

    /** @returns {View} */
    view() {
        const reach = control("near").checked ? this.camera.extent * control("reach").valueAsNumber ** 2 : NO_LIMIT;
        return { camera: this.camera, plane: this.plane, reach };
    }

    /**
     * Cells fill their volume, so they are drawn as a sheet at the section, or else as glass.
     * @returns {Drawable[]}
     */
    regionDrawables() {
        const { faces, outlines } = this.sheet || this.layer.meshes;
        const uncut = this.sheet !== null, isGlass = this.layer.kind === "fly" && !uncut;
        const opacity = isGlass ? 0.04 : uncut ? 0.62 : 1, lift = this.layer.kind === "walk" ? 0.005 : 0;
        const edge = isGlass ? [1, 1, 1, 0.5] : [0.35, 0.35, 0.35, 1];
        return [
            { mesh: faces, shape: "triangles", colour: [1, 1, 1, opacity], byRegion: true, lift, uncut },
            { mesh: outlines, shape: "lines", colour: edge, byRegion: true, lift: lift + 0.002, uncut },
        ];
    }

    drawables() {
        const { meshes, kind } = this.layer, whole = { uncut: true, everywhere: true };
        /** @type {Drawable[]} */
        const list = [];
        /** @type {(toggle: string, ...drawables: Drawable[]) => void} */
        const show = (toggle, ...drawables) => void (control(toggle).checked && list.push(...drawables));
        const source = { mesh: this.scene.source, uncut: !control("cut").checked, oneSided: control("backs").checked };
        show("source", { ...source, shape: "triangles", colour: [0.66, 0.68, 0.73, 1], everywhere: true });
        show("regions", ...this.regionDrawables());
        for (const [name, look] of Object.entries(OVERLAYS)) show(name, { mesh: meshes[name], ...look });
        show("paths",
            { mesh: meshes.paths, shape: "lines", colour: [1, 1, 1, 0.12], width: 2, onTop: true, ...whole },
            { mesh: meshes.paths, shape: "lines", colour: [1, 1, 1, 1], width: 3, lift: 0.012, ...whole });
        show("warnings",
            { mesh: this.markers, shape: "dots", colour: [0, 0, 0, 1], width: 16, onTop: true, ...whole },
            { mesh: this.markers, shape: "dots", colour: [1, 0.7, 0.2, 1], width: 12, onTop: true, ...whole });
        const [shape, width] = kind === "graph" ? /** @type {const} */ (["dots", 13]) : /** @type {const} */ (["lines", 3]);
        list.push({ mesh: this.selection, shape, width, colour: [1, 0.95, 0.2, 1], onTop: true, ...whole });
        return list;
    }

    draw() {
        this.frameIsDue = false;
        this.renderer.draw(this.drawables(), this.view());
    }

    /** Draws once before the next frame, however often it is asked. */
    redraw() {
        if (!this.frameIsDue) requestAnimationFrame(() => this.draw());
        this.frameIsDue = true;
    }
}

async function start() {
    const scene = await loadScene(String(element("data").textContent));
    const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
    const viewer = new Viewer(scene, canvas);
    document.title = element("title").textContent = scene.title;
    scene.layers.forEach((layer, index) => control("layer").append(new Option(layer.name, String(index))));
    control("layer").value = String(scene.firstLayer);
    showMarkers(scene, (point) => viewer.visit(point));

    viewer.openLayer();
    const wishes = new URLSearchParams(location.hash.slice(1));
    wishes.delete("layer");
    setControls(wishes);
    const [across = 0, down = 0, away = 0] = (wishes.get("turn") || "").split(",").map((text) => Number(text) || 0);
    viewer.camera.turn(across, down);
    viewer.camera.zoom(away);
    viewer.readControls("layer");

    element("controls").addEventListener("input", (event) => {
        const { name } = /** @type {HTMLInputElement} */ (event.target);
        if (name === "layer") viewer.openLayer();
        viewer.readControls(name);
    });
    steer(viewer.camera, canvas, { moved: () => viewer.redraw(), clicked: (event) => viewer.select(viewer.regionAt(event)) });
    canvas.addEventListener("dblclick", (event) => {
        const region = viewer.regionAt(event);
        if (region >= 0) viewer.visit(pointAt(viewer.layer.centres, region));
    });
    new ResizeObserver(() => viewer.draw()).observe(canvas);
    viewer.draw();
}

/** Settles once the first picture is drawn, or the panel says why not. */
const started = start().catch((error) => {
    element("status").textContent = error.message;
});
