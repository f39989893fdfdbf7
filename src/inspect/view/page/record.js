// The card that describes the selection.
import { button, element, make, table } from "./dom.js";
import { islandLabel, joinLabel, linkLabel, placeLabel } from "./labels.js";
import { partName, pointText } from "./scene.js";
import { distance, middle, pointAt } from "./vectors.js";

/**
 * @typedef {import("./viewer.js").Viewer} Viewer
 * @typedef {import("./dom.js").Row} Row
 * @typedef {(viewer: Viewer, index: number) => [title: string, ...rows: Row[]]} Describe
 */

/** @type {(viewer: Viewer, label: string, kind: import("./selection.js").SelectionKind, index: number) => HTMLElement} */
const selector = (viewer, label, kind, index) => button(label, () => viewer.select({ kind, index }));

/**
 * The links by which an agent leaves a region, or enters it.
 * @param {Viewer} viewer @param {number} region @param {boolean} leaving
 */
function linksAt(viewer, region, leaving) {
    return viewer.layer.links.flatMap((link, index) => {
        const [here, there] = leaving ? [link.from, link.to] : [link.to, link.from];
        if (here !== region && !(link.isTwoWay && there === region)) return [];
        return [selector(viewer, `${linkLabel(link)} ${leaving ? "to" : "from"} ${here === region ? there : here}`, "link", index)];
    });
}

/** @type {(viewer: Viewer, region: number) => string[]} Nothing unless the blob is an assembly. */
const partOfRegion = ({ scene, layer }, region) => (scene.parts.some(Boolean) ? [partName(scene, layer.part[region])] : []);

/** @type {Describe} */
function describeRegion(viewer, region) {
    const { scene, layer } = viewer, measure = layer.measures[region].toFixed(2), place = layer.place[region];
    const neighbours = new Set(layer.neighbours.subarray(layer.neighbourStarts[region], layer.neighbourStarts[region + 1]));
    return [
        `Region ${region}`,
        ["Island", selector(viewer, islandLabel(layer, layer.island[region]), "island", layer.island[region])],
        ["Cut off", ...(place < layer.places.length ? [selector(viewer, placeLabel(layer, place), "place", place)] : [])],
        ["Area type", scene.areas[layer.area[region]]],
        ["Part", ...partOfRegion(viewer, region)],
        layer.kind === "fly" ? ["Volume", `${measure} m³`] : layer.kind === "walk" ? ["Area", `${measure} m²`] : [""],
        ["Centre", pointText(scene, pointAt(layer.centres, region))],
        ["Neighbours", ...Array.from(neighbours, (next) => selector(viewer, String(next), "region", next))],
        ["Links out", ...linksAt(viewer, region, true)],
        ["Links in", ...linksAt(viewer, region, false)],
    ];
}

/** @type {Describe} */
function describeLink(viewer, index) {
    const { scene, layer } = viewer, link = layer.links[index];
    /** @type {(region: number, point: number[]) => (string | Node)[]} */
    const end = (region, point) => [
        selector(viewer, `region ${region}`, "region", region),
        [...partOfRegion(viewer, region), pointText(scene, point)].join(" at "),
    ];
    return [
        `Link: ${linkLabel(link)}`,
        ["Kind", link.kind],
        ["Leads", link.isTwoWay ? "both ways" : "one way"],
        ["From", ...end(link.from, link.start)],
        ["To", ...end(link.to, link.end)],
        ["Length", `${distance(link.start, link.end).toFixed(2)} m`],
        ["Rise", `${(link.end[1] - link.start[1]).toFixed(2)} m`],
    ];
}

/** @type {(viewer: Viewer, place: import("./scene.js").Place) => Row[]} */
const placeRows = ({ scene }, place) => [
    ["Component", String(place.component)], ["Regions", String(place.regions)], ["At", pointText(scene, place.position)],
];

/** @type {Record<import("./selection.js").SelectionKind, Describe>} */
const DESCRIBE = {
    region: describeRegion,
    link: describeLink,
    island: (viewer, index) => [islandLabel(viewer.layer, index), ...placeRows(viewer, viewer.layer.islands[index])],
    place: (viewer, index) => [placeLabel(viewer.layer, index), ...placeRows(viewer, viewer.layer.places[index])],
    part(viewer, index) {
        const { scene, layer } = viewer;
        const joins = layer.contacts.flatMap(({ parts }, join) => {
            return parts.includes(index) ? [selector(viewer, partName(scene, parts[0] + parts[1] - index), "join", join)] : [];
        });
        return [`Part: ${partName(scene, index)}`, ["Joined to", ...(joins.length > 0 ? joins : ["nothing"])]];
    },
    join({ scene, layer }, index) {
        const { links, bounds: [low, high] } = layer.contacts[index];
        const place = pointText(scene, middle(low, high));
        return [`Join: ${joinLabel(scene, layer, index)}`, ["Crossings", String(links)], ["At", place]];
    },
};

/** @param {Viewer} viewer */
export function showRecord(viewer) {
    const { scene, selection, clicked } = viewer;
    if (!selection && !clicked) return element("record").replaceChildren();
    const [title, ...rows] = selection ? DESCRIBE[selection.kind](viewer, selection.index) : ["No region here"];
    if (clicked) rows.unshift(["Point", pointText(scene, clicked)]);
    element("record").replaceChildren(make("h2", title), table(rows));
}
