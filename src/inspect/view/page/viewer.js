// The state of the page, and what each action does to it.
import { Camera } from "./camera.js";
import { regionColours } from "./colours.js";
import { Controls } from "./controls.js";
import { element, notify } from "./dom.js";
import { drawablesOf } from "./drawables.js";
import { showLegend, showLists, showObstacles, showOpenDoors } from "./lists.js";
import { Marks } from "./marks.js";
import { boxTriangles, linesAlong, meshOf, NO_MESH, partOf } from "./mesh.js";
import { showPath } from "./path_card.js";
import { showRecord } from "./record.js";
import { NO_LIMIT, NO_PLANE, Renderer } from "./renderer.js";
import { fromInput, toInput } from "./scene.js";
import { sectionOf } from "./section.js";
import { extentOf } from "./selection.js";
import { add, numbersText, parseNumbers } from "./vectors.js";

/**
 * @typedef {import("./vectors.js").Vec} Vec
 * @typedef {import("./mesh.js").Mesh} Mesh
 * @typedef {import("./router.js").Question} Question
 */

export class Viewer {
    /** @param {import("./scene.js").Scene} scene @param {import("./router.js").Router | undefined} router */
    constructor(scene, router) {
        this.scene = scene;
        this.router = router;
        this.layer = scene.layers[scene.firstLayer];
        this.controls = new Controls();
        this.controls.input("layer").append(...scene.layers.map(({ name }) => new Option(name, name)));
        this.camera = new Camera(this.layer.bounds);
        this.renderer = new Renderer(/** @type {HTMLCanvasElement} */ (element("canvas")));
        this.marks = new Marks(/** @type {HTMLCanvasElement} */ (element("marks")));

        /** @type {import("./selection.js").Selection | undefined} */
        this.selection = undefined;
        /** @type {Vec | undefined} */
        this.clicked = undefined;
        /** @type {Question} */
        this.question = { closed: new Set(), obstacles: [] };
        /** @type {import("./router.js").Answer | undefined} */
        this.answer = undefined;
        /** @type {Map<string, Vec[][]>} */
        this.doors = new Map();
        /** @type {import("./recording.js").Recording | undefined} */
        this.recording = undefined;

        this.plane = NO_PLANE;
        /** @type {{faces: Mesh, outlines: Mesh} | undefined} Where the section cuts a flight layer. */
        this.sheet = undefined;
        /** Those that the page makes itself. */
        this.meshes = {
            markers: meshOf(scene.markers.flatMap(({ position }) => position)),
            selected: NO_MESH, selectedOutlines: NO_MESH, noWayIn: NO_MESH, noWayOut: NO_MESH,
            path: NO_MESH, obstacles: NO_MESH, closed: NO_MESH, tracks: NO_MESH,
        };
        this.frameIsDue = false;
        /** Called whenever something has changed. */
        this.changed = () => {};
    }

    // ---- Controls

    /** Shows the layer that the controls name. */
    openLayer() {
        const { scene, controls, meshes } = this;
        const name = controls.chosen.has("layer") ? controls.value("layer") : undefined;
        const layer = (this.layer = scene.layers.find((each) => each.name === name) ?? scene.layers[scene.firstLayer]);
        controls.suit(scene, layer);
        element("status").textContent = layer.summary;
        const doors = [...(this.router?.doors(layer.name) ?? [])];
        this.doors = new Map(doors.filter(([door, boxes]) => boxes.length > 0 || layer.links.some((link) => link.name === door)));
        showLists(this);
        /** @param {number} region */
        const lack = (region) => layer.places[layer.place[region]]?.lacks ?? "";
        meshes.noWayIn = partOf(this.bodies(), (region) => lack(region).startsWith("in"));
        meshes.noWayOut = partOf(this.bodies(), (region) => lack(region) === "out");

        const { source, paths } = scene;
        const shown = { ...layer.meshes, regions: layer.meshes.faces, source, paths, warnings: meshes.markers };
        for (const [toggle, mesh] of Object.entries(shown)) {
            if (controls.inputs.has(toggle)) controls.input(toggle).disabled = mesh.indices.length === 0;
        }
        controls.input("jumps").disabled = layer.links.length === 0;
        controls.input("places").disabled = layer.places.length === 0;
    }

    /** The camera, the section and the question stay as they are. */
    changeLayer() {
        const { controls } = this, axis = this.plane.indexOf(1), at = -this.plane[3];
        this.openLayer();
        const [low, high] = this.layer.bounds;
        if (axis >= 0 && axis < 3 && controls.chosen.has("depth")) {
            controls.set("depth", String(Math.max(0, Math.min(1, (at - low[axis]) / (high[axis] - low[axis]) || 0))));
        }
        this.select(undefined);
        this.ask({ closed: new Set([...this.question.closed].filter((name) => this.doors.has(name))) });
    }

    /** @param {string} name @param {string} value */
    choose(name, value) {
        this.controls.choose(name, value);
        if (name === "layer") this.changeLayer();
        this.controlChanged(name);
    }

    /**
     * Work that grows with the layer is redone only if it must be.
     * @param {string} name
     */
    controlChanged(name) {
        const { controls } = this;
        if (["layer", "colour"].includes(name)) this.recolour();
        if (["layer", "section", "depth"].includes(name)) this.placeSection();
        this.camera.flying = controls.value("camera") === "fly";
        controls.input("size").disabled = controls.value("tool") !== "obstacle";
        element("size-value").textContent = `${this.obstacleSize()} m`;
        element("reach-value").textContent = controls.isOn("near") ? `${this.view().reach.toPrecision(3)} m` : "";
        element("time-value").textContent = this.recording ? `${controls.number("time").toFixed(1)} s` : "";
        this.redraw();
    }

    recolour() {
        this.renderer.colourRegions(this.layer.island.length, regionColours(this.layer, this.controls.value("colour")));
        showLegend(this);
    }

    placeSection() {
        const name = this.controls.value("section"), axis = this.scene.axes[["x", "y", "z"].indexOf(name)];
        [this.plane, this.sheet] = [NO_PLANE, undefined];
        element("depth-value").textContent = "";
        if (axis === undefined) return;
        const [low, high] = this.layer.bounds, at = low[axis] + (high[axis] - low[axis]) * this.controls.number("depth");
        this.plane = [0, 1, 2].map((each) => Number(each === axis)).concat(-at);
        if (this.layer.kind === "fly") this.sheet = sectionOf(this.layer.meshes.faces, axis, at);
        element("depth-value").textContent = `${name} = ${(at + this.scene.origin[axis]).toFixed(1)}`;
    }

    obstacleSize() {
        return Number((10 ** this.controls.number("size")).toPrecision(2));
    }

    /** @param {import("./recording.js").Recording} recording */
    useRecording(recording) {
        this.recording = recording;
        const tracks = Array.from(recording.tracks.values());
        this.meshes.tracks = linesAlong(tracks.map((track) => track.map(({ position }) => fromInput(this.scene, position))));
        this.controls.input("time").max = String(recording.duration);
        this.controlChanged("time");
    }

    // ---- Clicks

    /** @param {MouseEvent} event */
    pick({ offsetX, offsetY }) {
        return this.renderer.pick(drawablesOf(this), this.view(), offsetX, offsetY);
    }

    /** @param {MouseEvent} event */
    click(event) {
        const tool = this.controls.value("tool");
        const link = tool === "obstacle" ? undefined : this.marks.linkAt(event.offsetX, event.offsetY);
        const { region, point } = this.pick(event), { from, to } = this.question;
        if (link !== undefined) this.select({ kind: "link", index: link });
        else this.select(region >= 0 ? { kind: "region", index: region } : undefined, { clicked: point });
        if (!point) return;
        // The point is the one that the card shows, so that the command line gives the same answer for it.
        const end = parseNumbers(numbersText(toInput(this.scene, point)), 3);
        if (tool === "obstacle") this.dropObstacle(point);
        if (tool === "path") this.ask(from && !to ? { to: end } : { from: end, to: undefined });
    }

    /** @param {Vec} point */
    dropObstacle(point) {
        const size = this.obstacleSize(), low = add(point, [1, this.layer.kind === "fly" ? 1 : 0, 1], -size / 2);
        const ends = [low, add(low, [1, 1, 1], size)].map((corner) => toInput(this.scene, corner));
        this.ask({ obstacles: [...this.question.obstacles, ends] });
    }

    /**
     * @param {import("./selection.js").Selection | undefined} selection
     * @param {{visit?: boolean, clicked?: Vec}} how
     */
    select(selection, { visit = false, clicked } = {}) {
        const extent = selection && extentOf(this.layer, selection);
        [this.selection, this.clicked] = [selection, clicked];
        this.meshes.selected = extent ? partOf(this.bodies(), extent.holds) : NO_MESH;
        this.meshes.selectedOutlines = extent ? partOf(this.layer.meshes.outlines, extent.holds) : NO_MESH;
        if (extent && visit) this.camera.frame(extent.bounds);
        showRecord(this);
        this.redraw();
    }

    /** @param {Partial<Question>} changes */
    ask(changes) {
        const { scene, layer, meshes } = this, question = Object.assign(this.question, changes);
        this.answer = this.router?.answer(layer.name, layer.island.length, question);
        /** @type {(ways: Vec[][]) => Vec[][]} */
        const inScene = (ways) => ways.map((points) => points.map((point) => fromInput(scene, point)));
        meshes.path = linesAlong(inScene([this.answer?.points ?? []]));
        meshes.obstacles = boxTriangles(inScene(question.obstacles));
        meshes.closed = boxTriangles(inScene([...question.closed].flatMap((name) => this.doors.get(name) ?? [])));
        notify("");
        showPath(this);
        showOpenDoors(this);
        if (changes.obstacles) showObstacles(this);
        this.redraw();
    }

    /** @param {Vec} point */
    visit(point) {
        this.camera.visit(point);
        this.redraw();
    }

    // ---- Drawing

    /** What stands for the regions: their faces, or waypoints. */
    bodies() {
        return this.layer.meshes[this.layer.kind === "graph" ? "waypoints" : "faces"];
    }

    /** @returns {import("./renderer.js").View} */
    view() {
        const reach = this.controls.isOn("near") ? this.camera.extent * this.controls.number("reach") ** 2 : NO_LIMIT;
        return { camera: this.camera, plane: this.plane, reach };
    }

    draw() {
        this.frameIsDue = false;
        this.renderer.draw(drawablesOf(this), this.view());
        this.marks.draw(this);
    }

    /** Draws once before the next frame, however often it is asked. */
    redraw() {
        if (!this.frameIsDue) requestAnimationFrame(() => this.draw());
        this.frameIsDue = true;
        this.changed();
    }

    /** The browser has dropped all that was uploaded. */
    restartRenderer() {
        this.renderer = new Renderer(this.renderer.canvas);
        this.controlChanged("colour");
    }
}
