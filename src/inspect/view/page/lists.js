// The lists of the side panel: things to click and visit, with their colours.
import { colourOf, LINK_COLOURS, partColour, placeColour } from "./colours.js";
import { button, element, make, swatch } from "./dom.js";
import { islandLabel, joinLabel, kindLabel, linkLabel, placeLabel } from "./labels.js";
import { fromInput, partName, pointText, toInput } from "./scene.js";
import { middle, numbersText } from "./vectors.js";

/** @typedef {import("./viewer.js").Viewer} Viewer @typedef {(string | Node)[]} Entry */

/** A longer list shows so many more at each request. */
const PAGE = 200;

/** @template T @param {T[]} items @param {(item: T, index: number) => Entry} entryOf */
function pagedList(items, entryOf) {
    const list = make("ul");
    const addPage = (first = 0) => {
        list.append(...items.slice(first, first + PAGE).map((item, i) => make("li", ...entryOf(item, first + i))));
        if (first + PAGE >= items.length) return;
        const more = make("li", button(`${items.length - first - PAGE} more`, () => {
            more.remove();
            addPage(first + PAGE);
        }));
        list.append(more);
    };
    addPage();
    return list;
}

/**
 * Nothing for an empty list. One that was open, or is named `open`, stays so.
 * @template T
 * @param {{id: string, title: string, open?: boolean}} heading
 * @param {T[]} items @param {(item: T, index: number) => Entry} entryOf
 */
function listSection({ id, title, open = false }, items, entryOf) {
    if (items.length === 0) return [];
    const before = /** @type {HTMLDetailsElement | null} */ (document.getElementById(id));
    const details = make("details", make("summary", `${title} (${items.length})`), pagedList(items, entryOf));
    return [Object.assign(details, { id, open: before?.open ?? open })];
}

/** @param {Viewer} viewer @param {string} name @param {number[][][]} boxes @returns {Entry} */
function doorEntry(viewer, name, boxes) {
    const isOpen = Object.assign(document.createElement("input"), { type: "checkbox", value: name, title: "Open" });
    isOpen.checked = !viewer.question.closed.has(name);
    isOpen.addEventListener("change", () => {
        viewer.ask({ closed: new Set(isOpen.checked ? [...viewer.question.closed].filter((other) => other !== name)
            : [...viewer.question.closed, name]) });
    });
    const place = boxes.length > 0 ? fromInput(viewer.scene, middle(boxes[0][0], boxes[0][1]))
        : viewer.layer.links.find((link) => link.name === name)?.start;
    return [isOpen, place ? button(name, () => viewer.visit(place)) : name];
}

/**
 * In the layer where it failed.
 * @param {Viewer} viewer @param {number[]} start @param {number[]} goal
 */
function repeatQuery(viewer, start, goal) {
    const { scene } = viewer, layer = scene.layers[scene.firstLayer];
    if (viewer.layer !== layer) viewer.choose("layer", layer.name);
    viewer.ask({ from: toInput(scene, start), to: toInput(scene, goal) });
}

/**
 * Those that change only with the layer.
 * @param {Viewer} viewer
 */
export function showLists(viewer) {
    const { scene, layer } = viewer;
    /** @type {(label: string, kind: import("./selection.js").SelectionKind, index: number) => HTMLElement} */
    const visitor = (label, kind, index) => button(label, () => viewer.select({ kind, index }, { visit: true }));
    const parts = scene.parts.some(Boolean) ? layer.partBounds.flatMap((bounds, part) => (bounds ? [part] : [])) : [];
    // Named links come first.
    const links = layer.links.map((link, index) => ({ link, index })).sort((a, b) => Number(!a.link.name) - Number(!b.link.name));

    element("lists").replaceChildren(
        ...listSection({ id: "warnings", title: "Warnings", open: true }, scene.markers, ({ text: message, position, goal }) => [
            button(`${message} (at ${pointText(scene, position)})`, () => {
                if (goal) repeatQuery(viewer, position, goal);
                viewer.visit(position);
            }),
        ]),
        ...listSection({ id: "islands", title: "Islands", open: layer.islands.length > 1 }, layer.islands, (_, index) => [
            swatch(colourOf(index)),
            button(islandLabel(layer, index), () => {
                viewer.choose("colour", "component");
                viewer.select({ kind: "island", index }, { visit: true });
            }),
        ]),
        ...listSection({ id: "places", title: "One-way places", open: true }, layer.places, (place, index) => [
            swatch(placeColour(place)), visitor(placeLabel(layer, index), "place", index),
        ]),
        ...listSection({ id: "links", title: "Links" }, links, ({ link, index }) => [
            swatch(LINK_COLOURS[link.kind]),
            visitor(`${linkLabel(link)}: ${link.from} ${link.isTwoWay ? "↔" : "→"} ${link.to}`, "link", index),
        ]),
        ...listSection({ id: "parts", title: "Parts" }, parts, (part) => [
            swatch(partColour(layer, part)), visitor(partName(scene, part), "part", part),
        ]),
        ...listSection({ id: "joins", title: "Joins between parts" }, layer.contacts, (_, index) => [
            visitor(joinLabel(scene, layer, index), "join", index),
        ]),
        ...listSection({ id: "doors", title: "Open doors and links", open: true }, [...viewer.doors], ([name, boxes]) => {
            return doorEntry(viewer, name, boxes);
        }),
    );
}

/** @param {Viewer} viewer */
export function showOpenDoors({ question }) {
    for (const box of element("lists").querySelectorAll("input")) box.checked = !question.closed.has(box.value);
}

/** @param {Viewer} viewer */
export function showObstacles(viewer) {
    element("dropped").replaceChildren(
        ...listSection({ id: "obstacles", title: "Obstacles", open: true }, viewer.question.obstacles, (ends) => [
            numbersText(middle(ends[0], ends[1])),
            button("Remove", () => viewer.ask({ obstacles: viewer.question.obstacles.filter((other) => other !== ends) })),
        ]),
    );
}

/**
 * Names the colours of the regions, and those of the links.
 * @param {Viewer} viewer
 */
export function showLegend({ scene, layer, controls }) {
    const MOST = 8, colouring = controls.value("colour");
    /** @type {(column: Uint32Array) => number[]} */
    const used = (column) => {
        const ofExisting = column.filter((_, region) => layer.island[region] < layer.islands.length);
        return [...new Set(ofExisting)].sort((a, b) => a - b);
    };
    /** @type {[number[], string][]} */
    const regions = colouring === "area" ? used(layer.area).map((area) => [colourOf(area), scene.areas[area]])
        : colouring === "part" ? used(layer.part).map((part) => [partColour(layer, part), partName(scene, part) || "the level"])
        : colouring === "component" ? layer.islands.map((_, index) => [colourOf(index), `island ${index + 1}`])
        : [];
    const kinds = [...new Set(layer.links.map(({ kind }) => kind))];
    element("legend").replaceChildren(make(
        "ul",
        ...regions.slice(0, colouring === "area" ? PAGE : MOST).map(([colour, name]) => make("li", swatch(colour), name)),
        ...(colouring !== "area" && regions.length > MOST ? [make("li", `and ${regions.length - MOST} more`)] : []),
        ...kinds.map((kind) => make("li", swatch(LINK_COLOURS[kind]), kindLabel(kind))),
    ));
}
