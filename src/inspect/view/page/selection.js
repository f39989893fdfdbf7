// What can be selected: the regions of each kind of thing, and where it is.
import { add, pointAt } from "./vectors.js";

/**
 * @typedef {import("./scene.js").SceneLayer} SceneLayer
 * @typedef {"region" | "link" | "island" | "place" | "part" | "join"} SelectionKind
 * @typedef {{kind: SelectionKind, index: number}} Selection
 */

/** @type {(a: number[], b: number[]) => number[][]} */
export const boundsOf = (a, b) => [Math.min, Math.max].map((pick) => a.map((value, axis) => pick(value, b[axis])));

/**
 * Undefined if the layer has no such thing.
 * @param {SceneLayer} layer @param {Selection} selection
 * @returns {{bounds: number[][], holds: (region: number) => boolean} | undefined}
 */
export function extentOf(layer, { kind, index }) {
    if (kind === "region" && layer.island[index] < layer.islands.length) {
        const centre = pointAt(layer.centres, index);
        return { bounds: [add(centre, [1, 1, 1], -1), add(centre, [1, 1, 1])], holds: (region) => region === index };
    }
    if (kind === "link" && layer.links[index]) {
        return { bounds: boundsOf(layer.links[index].start, layer.links[index].end), holds: () => false };
    }
    if (kind === "join" && layer.contacts[index]) {
        const regions = new Set(layer.contacts[index].regions);
        return { bounds: layer.contacts[index].bounds, holds: (region) => regions.has(region) };
    }
    if (kind !== "island" && kind !== "place" && kind !== "part") return undefined;
    const bounds = kind === "part" ? layer.partBounds[index] : (kind === "island" ? layer.islands : layer.places)[index]?.bounds;
    return bounds ? { bounds, holds: (region) => layer[kind][region] === index } : undefined;
}
