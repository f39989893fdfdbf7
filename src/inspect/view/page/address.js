// The end of the page's address holds the view, so that a link or a reload shows the same.
import { notify } from "./dom.js";
import { fromInput, pointText } from "./scene.js";
import { boundsOf, extentOf } from "./selection.js";
import { numbersText, parseNumbers } from "./vectors.js";

/** @typedef {import("./viewer.js").Viewer} Viewer */

/** @param {Viewer} viewer */
export function addressOf({ scene, controls, camera, selection, clicked, question }) {
    const entries = [...controls.chosen].sort().map((name) => {
        const isSlider = controls.input(name).type === "range";
        return [name, isSlider ? String(Number(controls.number(name).toFixed(5))) : controls.value(name)];
    });
    entries.push(["view", `${pointText(scene, camera.target)},${numbersText([camera.range, camera.yaw, camera.pitch])}`]);
    if (selection) entries.push(["select", `${selection.kind}:${selection.index}`]);
    if (clicked) entries.push(["point", pointText(scene, clicked)]);
    if (question.from) entries.push(["from", numbersText(question.from)]);
    if (question.to) entries.push(["to", numbersText(question.to)]);
    for (const name of question.closed) entries.push(["close", name]);
    for (const ends of question.obstacles) entries.push(["obstacle", numbersText(ends.flat())]);
    return `#${new URLSearchParams(entries)}`.replace(/%2C/g, ",").replace(/%3A/g, ":");
}

/**
 * A value that makes no sense is left out, and named.
 * @param {Viewer} viewer @param {string} address
 */
export function applyAddress(viewer, address) {
    const { scene, controls, camera } = viewer, wishes = new URLSearchParams(address.slice(1));
    /** @type {import("./router.js").Question} */
    const question = { from: undefined, to: undefined, closed: new Set(), obstacles: [] };
    /** @type {import("./selection.js").Selection | undefined} */
    let selection;
    /** @type {number[] | undefined} */
    let clicked;
    /** @type {(count: number, use: (numbers: number[]) => unknown) => (value: string) => boolean} */
    const withNumbers = (count, use) => (value) => {
        const numbers = parseNumbers(value, count);
        return numbers !== undefined && use(numbers) !== false;
    };
    /** @type {Map<string, (value: string) => unknown>} Each gives something false for a bad value. */
    const readers = new Map(Object.entries({
        view: withNumbers(6, ([x, y, z, range, yaw, pitch]) => range > 0 && Math.abs(pitch) < 1.572
            && Object.assign(camera, { target: fromInput(scene, [x, y, z]), range, yaw, pitch })),
        turn: (/** @type {string} */ value) => withNumbers(3, ([across, down, away]) => {
            camera.turn(across, down);
            camera.zoom(away);
        })([...value.split(","), "0", "0"].slice(0, 3).join()),
        from: withNumbers(3, (point) => (question.from = point)),
        to: withNumbers(3, (point) => (question.to = point)),
        point: withNumbers(3, (point) => (clicked = fromInput(scene, point))),
        obstacle: withNumbers(6, (ends) => question.obstacles.push(boundsOf(ends.slice(0, 3), ends.slice(3)))),
        close: (/** @type {string} */ name) => viewer.doors.has(name) && question.closed.add(name),
        select(/** @type {string} */ value) {
            const [, kind, index] = /^(\w+):(\d+)$/.exec(value) ?? [];
            const wanted = /** @type {import("./selection.js").Selection} */ ({ kind, index: Number(index) });
            return extentOf(viewer.layer, wanted) && (selection = wanted);
        },
    }));

    /** @type {string[]} */
    const refused = [];
    controls.chosen.clear();
    wishes.forEach((value, name) => {
        // A layer may go by its index too.
        const isIndex = name === "layer" && !scene.layers.some((layer) => layer.name === value) && /^\d+$/.test(value);
        const word = isIndex ? scene.layers[Number(value)]?.name ?? value : value;
        if (!readers.has(name) && !(controls.inputs.has(name) && controls.choose(name, word))) refused.push(`${name}=${value}`);
    });
    viewer.openLayer();
    camera.reset(viewer.layer.bounds);
    camera.flying = false;
    wishes.forEach((value, name) => {
        if (readers.has(name) && !readers.get(name)?.(value)) refused.push(`${name}=${value}`);
    });
    viewer.select(selection, { clicked });
    viewer.ask(question);
    viewer.controlChanged("layer");
    notify(refused.length > 0 ? `Left out of the address: ${refused.join(", ")}` : "");
}
