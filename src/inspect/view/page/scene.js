"use strict";
// Unpacks what `navbake view` wrote into the page. Points have Y up and are relative to the scene's origin.

/**
 * @typedef {object} Mesh
 * @property {Float32Array} points
 * @property {Uint32Array} owners The region of each point.
 * @property {Uint32Array} indices Three for a triangle, two for a line or one for a dot.
 *
 * @typedef {object} Layer
 * @property {string} name
 * @property {"walk" | "fly" | "graph"} kind
 * @property {string} summary
 * @property {Vec[]} bounds
 * @property {Record<string, Mesh>} meshes
 * @property {Uint32Array} component By region, as are the next four.
 * @property {Uint32Array} area
 * @property {Uint32Array} part
 * @property {Float32Array} measures
 * @property {Float32Array} centres
 * @property {Uint32Array} linkStarts
 * @property {Uint32Array} links
 * @property {{from: number, to: number, kind: string}[]} joins
 *
 * @typedef {object} Scene
 * @property {string} title
 * @property {Vec} origin
 * @property {number[]} axes Where the input's X, Y and Z are in a point.
 * @property {number[][]} palette
 * @property {string[]} areas
 * @property {string[]} parts
 * @property {{text: string, position: Vec}[]} markers
 * @property {Mesh} source
 * @property {number} firstLayer
 * @property {Layer[]} layers
 */

/**
 * @param {string} base64 A zlib stream.
 * @param {number} size Its length when unpacked.
 */
async function inflate(base64, size) {
    const text = atob(base64);
    const packed = new Uint8Array(text.length);
    for (let i = 0; i < text.length; ++i) packed[i] = text.charCodeAt(i);

    const stream = new DecompressionStream("deflate");
    const writer = stream.writable.getWriter();
    writer.write(packed);
    writer.close();
    const bytes = new Uint8Array(size);
    const reader = stream.readable.getReader();
    for (let at = 0, chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
        bytes.set(chunk.value, at);
        at += chunk.value.length;
    }
    return bytes.buffer;
}

/**
 * Replaces each `{array, start, count}` in the tree. Whole numbers come as steps from the one before.
 * @param {any} tree
 * @param {ArrayBuffer} buffer
 */
function attachArrays(tree, buffer) {
    for (const [key, node] of Object.entries(tree)) {
        if (node === null || typeof node !== "object") continue;
        if (node.array === "floats") {
            tree[key] = new Float32Array(buffer, node.start, node.count);
        } else if (node.array === "steps") {
            const numbers = new Uint32Array(buffer, node.start, node.count);
            for (let i = 1; i < numbers.length; ++i) numbers[i] += numbers[i - 1];
            tree[key] = numbers;
        } else {
            attachArrays(node, buffer);
        }
    }
}

/** @param {string} json @returns {Promise<Scene>} */
async function loadScene(json) {
    const { scene, packed, size } = JSON.parse(json);
    attachArrays(scene, await inflate(packed, size));
    return scene;
}

/**
 * A point as the command line takes it.
 * @param {Scene} scene
 * @param {Vec} point
 */
function pointText(scene, point) {
    const world = add(point, scene.origin);
    return scene.axes.map((axis) => Number(world[axis].toFixed(3))).join(",");
}

/**
 * @param {number[]} points
 * @param {number[]} owners
 * @returns {Mesh} The points, drawn in order.
 */
function meshOf(points, owners) {
    const indices = new Uint32Array(owners.length).map((_, index) => index);
    return { points: new Float32Array(points), owners: new Uint32Array(owners), indices };
}

/** @param {Mesh} mesh @param {number} region @returns {Mesh} */
function partOf(mesh, region) {
    const indices = Array.from(mesh.indices.filter((index) => mesh.owners[index] === region));
    return meshOf(indices.flatMap((index) => pointAt(mesh.points, index)), indices.map(() => region));
}
