// What is drawn flat over the picture, so that nothing hides it: links, pins, agents and the axes.
import { colourOf, LINK_COLOURS } from "./colours.js";
import { fromInput } from "./scene.js";
import { add, distance, dot, middle } from "./vectors.js";

/** @typedef {import("./viewer.js").Viewer} Viewer @typedef {import("./vectors.js").Vec} Vec */

/** Pixels. */
const HEAD = 9, RUNG = 4, RUNG_SPACING = 7, CLICK_REACH = 6, SHORTEST_ARROW = 5, LINE = 14;
/** A larger crowd is drawn without names. */
const MOST_LABELS = 30;
const AXIS_COLOURS = ["#ff6b6b", "#7be06b", "#6ba8ff"];

export class Marks {
    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        this.canvas = canvas;
        this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
        /** @type {{index: number, start: Vec, end: Vec}[]} The links as they were last drawn, in pixels. */
        this.arrows = [];
    }

    /** @param {Viewer} viewer */
    draw(viewer) {
        const { canvas, pen } = this, { clientWidth, clientHeight } = canvas, { scene, question, answer } = viewer;
        [canvas.width, canvas.height] = [clientWidth * devicePixelRatio, clientHeight * devicePixelRatio];
        pen.scale(devicePixelRatio, devicePixelRatio);
        Object.assign(pen, { font: "12px system-ui, sans-serif", lineJoin: "round", lineCap: "round" });
        const project = viewer.camera.projection(clientWidth, clientHeight);

        this.drawLinks(viewer, project);
        /** @type {(point: Vec | undefined, colour: string, label: string) => void} */
        const pin = (point, colour, label) => point && this.drawPin(project(fromInput(scene, point)), colour, label);
        const agents = viewer.recording?.at(viewer.controls.number("time")) ?? [];
        agents.forEach(({ id, state, position }, i) => {
            pin(position, `rgb(${colourOf(i + 1)})`, agents.length > MOST_LABELS ? "" : `${id}: ${state}`);
        });
        // It is often at an end of the path, so its label goes a line lower.
        if (answer?.why) this.drawPin(project(fromInput(scene, answer.why.place)), "#ff4040", "in the way", LINE);
        if (viewer.selection?.kind === "join") {
            const [low, high] = viewer.layer.contacts[viewer.selection.index].bounds;
            this.drawPin(project(middle(low, high)), "#fff", "join");
        }
        pin(question.from, "#fff", "from");
        pin(question.to, "#fff", "to");
        this.drawAxes(viewer);
    }

    /**
     * The index of the link that is drawn at a pixel.
     * @param {number} x @param {number} y
     */
    linkAt(x, y) {
        let best = { index: /** @type {number | undefined} */ (undefined), away: CLICK_REACH };
        for (const { index, start, end } of this.arrows) {
            const along = add(end, start, -1), share = dot(add([x, y, 0], start, -1), along) / dot(along, along) || 0;
            const away = distance([x, y, 0], add(start, along, Math.max(0, Math.min(1, share))));
            if (away < best.away) best = { index, away };
        }
        return best.index;
    }

    /** @param {Viewer} viewer @param {(point: Vec) => Vec} project */
    drawLinks(viewer, project) {
        const { layer, selection } = viewer, { plane, reach, camera } = viewer.view(), focus = camera.focus();
        /** @param {Vec} point */
        const isKept = (point) => (layer.kind === "fly" || dot(plane, point) + plane[3] <= 0) && distance(point, focus) <= reach;
        this.arrows = [];
        if (!viewer.controls.isOn("jumps")) return;
        layer.links.forEach((link, index) => {
            const ends = [link.start, link.end].map(project);
            if (ends.some(([, , depth]) => depth <= 0) || !(isKept(link.start) || isKept(link.end))) return;
            const [start, end] = ends.map(([x, y]) => [x, y, 0]);
            const isSelected = selection?.kind === "link" && selection.index === index;
            const colour = viewer.question.closed.has(link.name) ? "#888" : `rgb(${LINK_COLOURS[link.kind]})`;
            this.traceArrow(start, end, link);
            this.stroke(isSelected ? "#fff" : colour, isSelected ? 4 : 2);
            if (link.name && distance(start, end) > 2 * HEAD) this.drawLabel(add(start, add(end, start, -1), 0.5), link.name);
            this.arrows.push({ index, start, end });
        });
    }

    /** @param {Vec} start @param {Vec} end @param {import("./scene.js").Link} link */
    traceArrow(start, end, link) {
        const { pen } = this, span = distance(start, end);
        pen.beginPath();
        // It is far away, or seen from one end.
        if (span < SHORTEST_ARROW) return pen.arc(end[0], end[1], link.kind === "authored" ? 5 : 1.5, 0, 2 * Math.PI);
        const along = add(end, start, -1).map((value) => value / span), side = [along[1], -along[0], 0];
        /** @param {Vec[]} points */
        const trace = (...points) => points.forEach(([x, y], i) => (i === 0 ? pen.moveTo(x, y) : pen.lineTo(x, y)));
        /** @type {(tip: Vec, back: number) => void} */
        const head = (tip, back) => {
            const base = add(tip, along, back);
            trace(add(base, side, back / 2), tip, add(base, side, -back / 2));
        };
        trace(start, end);
        head(end, -Math.min(HEAD, span / 2));
        if (link.isTwoWay) head(start, Math.min(HEAD, span / 2));
        if (link.kind !== "authored") return;
        for (let at = HEAD + RUNG; at < Math.min(span, 4000) - HEAD; at += RUNG_SPACING) {
            trace(add(add(start, along, at), side, RUNG), add(add(start, along, at), side, -RUNG));
        }
    }

    /**
     * With a dark edge, which shows on any floor.
     * @param {string} colour @param {number} width
     */
    stroke(colour, width) {
        Object.assign(this.pen, { strokeStyle: "#000a", lineWidth: width + 2 }).stroke();
        Object.assign(this.pen, { strokeStyle: colour, lineWidth: width }).stroke();
    }

    /** @param {Vec} place @param {string} label */
    drawLabel([x, y], label, colour = "#fff") {
        Object.assign(this.pen, { strokeStyle: "#000", lineWidth: 3 }).strokeText(label, x + 9, y + 4);
        Object.assign(this.pen, { fillStyle: colour }).fillText(label, x + 9, y + 4);
    }

    /** @param {Vec} place @param {string} colour @param {string} label */
    drawPin(place, colour, label, lower = 0) {
        if (place[2] <= 0) return;
        this.pen.beginPath();
        this.pen.arc(place[0], place[1], 2.5, 0, 2 * Math.PI);
        this.stroke(colour, 5);
        this.drawLabel([place[0], place[1] + lower], label);
    }

    /** @param {Viewer} viewer */
    drawAxes({ scene, camera }) {
        const { pen } = this, { right, up } = camera.axes(), centre = [46, this.canvas.clientHeight - 46];
        scene.axes.forEach((axis, i) => {
            const direction = [right[axis], -up[axis]], tip = add(centre, direction, 26);
            pen.beginPath();
            pen.moveTo(centre[0], centre[1]);
            pen.lineTo(tip[0], tip[1]);
            this.stroke(AXIS_COLOURS[i], 2);
            this.drawLabel(add(add(centre, direction, 36), [-13, 0]), "XYZ"[i], AXIS_COLOURS[i]);
        });
    }
}
