import { meshOf } from "./mesh.js";

/** @typedef {import("./mesh.js").Mesh} Mesh */

/**
 * The sheet where a plane cuts flight cells: for each cell, a filled polygon and its outline.
 * @param {Mesh} cells Closed and convex, with each cell's triangles together.
 * @param {number} axis
 * @param {number} at
 * @returns {{faces: Mesh, outlines: Mesh}}
 */
export function sectionOf(cells, axis, at) {
    const { points, owners, indices } = cells;
    /** @type {number[][]} */
    const [faces, faceOwners, lines, lineOwners] = [[], [], [], []];
    /** @type {(from: number, to: number) => number[]} */
    const crossing = (from, to) => {
        const share = (at - points[3 * from + axis]) / (points[3 * to + axis] - points[3 * from + axis]);
        return [0, 1, 2].map((each) => points[3 * from + each] * (1 - share) + points[3 * to + each] * share);
    };

    let cell = -1, hub = [0, 0, 0];
    for (let i = 0; i < indices.length; i += 3) {
        const a = indices[i], b = indices[i + 1], c = indices[i + 2];
        const sideA = points[3 * a + axis] > at, sideB = points[3 * b + axis] > at, sideC = points[3 * c + axis] > at;
        if (sideA === sideB && sideB === sideC) continue;
        const [alone, left, right] = sideB === sideC ? [a, b, c] : sideA === sideC ? [b, c, a] : [c, a, b];
        const from = crossing(alone, left), to = crossing(alone, right);
        // A convex outline is filled by a fan from any point of it.
        if (owners[a] !== cell) [cell, hub] = [owners[a], from];
        faces.push(...hub, ...from, ...to);
        faceOwners.push(cell, cell, cell);
        lines.push(...from, ...to);
        lineOwners.push(cell, cell);
    }
    return { faces: meshOf(faces, faceOwners), outlines: meshOf(lines, lineOwners) };
}
