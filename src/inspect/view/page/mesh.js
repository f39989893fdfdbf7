/**
 * @typedef {import("./vectors.js").Vec} Vec
 *
 * @typedef {object} Mesh
 * @property {Float32Array} points
 * @property {Uint32Array} owners The region of each point.
 * @property {Uint32Array} indices Three for a triangle, two for a line or one for a dot.
 */

/**
 * The points, drawn in order.
 * @param {number[]} points @param {number[]} [owners] @returns {Mesh}
 */
export function meshOf(points, owners) {
    const indices = new Uint32Array(points.length / 3).map((_, index) => index);
    return { points: new Float32Array(points), owners: new Uint32Array(owners ?? indices.map(() => 0)), indices };
}

export const NO_MESH = meshOf([]);

/** @type {(mesh: Mesh, isWanted: (region: number) => boolean) => Mesh} */
export const partOf = (mesh, isWanted) => ({ ...mesh, indices: mesh.indices.filter((index) => isWanted(mesh.owners[index])) });

/** @type {(ways: Vec[][]) => Mesh} Lines through the points of each way. */
export const linesAlong = (ways) => meshOf(ways.flatMap((way) => way.slice(1).flatMap((point, i) => [...way[i], ...point])));

/** The corners of a box's triangles. Bit 0 picks the high side in x, bit 1 in y, and bit 2 in z. */
const BOX_CORNERS = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
    .flatMap(([a, b, c, d]) => [a, b, c, a, c, d]);

/** @type {(boxes: Vec[][]) => Mesh} */
export const boxTriangles = (boxes) => meshOf(boxes.flatMap((ends) => {
    return BOX_CORNERS.flatMap((corner) => [0, 1, 2].map((axis) => ends[(corner >> axis) & 1][axis]));
}));
