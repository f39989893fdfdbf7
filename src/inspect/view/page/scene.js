// Unpacks what `navbake view` wrote into the page. Points have Y up and are relative to the scene's origin.
import { add, numbersText } from "./vectors.js";

/**
 * @typedef {import("./vectors.js").Vec} Vec
 * @typedef {import("./mesh.js").Mesh} Mesh
 *
 * @typedef {object} Link A jump, a mantle, a bridge or an authored link.
 * @property {string} kind
 * @property {string} name
 * @property {number} from A region, as is `to`.
 * @property {number} to
 * @property {Vec} start
 * @property {Vec} end
 * @property {boolean} isTwoWay
 *
 * @typedef {object} Place An island, or a part of one that one-way links cut off.
 * @property {string} size
 * @property {number} regions
 * @property {number} component
 * @property {Vec[]} bounds
 * @property {Vec} position
 * @property {"in" | "out" | "in or out"} [lacks] The way that it does not have.
 *
 * @typedef {object} SceneLayer
 * @property {string} name
 * @property {"walk" | "fly" | "graph"} kind
 * @property {string} summary
 * @property {Vec[]} bounds
 * @property {Record<string, Mesh>} meshes
 * @property {Link[]} links
 * @property {Place[]} islands The largest first.
 * @property {Place[]} places
 * @property {(Vec[] | null)[]} partBounds
 * @property {{parts: number[], links: number, bounds: Vec[], regions: Uint32Array}[]} contacts Where two parts meet.
 * @property {Uint32Array} island By region, as are the rest. An index past the end of its list means none.
 * @property {Uint32Array} place
 * @property {Uint32Array} area
 * @property {Uint32Array} part One past the last is open space.
 * @property {Float32Array} measures
 * @property {Float32Array} centres
 * @property {Uint32Array} neighbourStarts
 * @property {Uint32Array} neighbours
 *
 * @typedef {object} Scene
 * @property {string} title
 * @property {Vec} origin
 * @property {number[]} axes Where the input's X, Y and Z are in a point.
 * @property {string[]} areas
 * @property {string[]} parts
 * @property {{text: string, position: Vec, goal?: Vec}[]} markers A query that failed has a goal.
 * @property {Mesh} source
 * @property {Mesh} paths Those of the first layer.
 * @property {Uint8Array} recording
 * @property {Uint8Array} blob
 * @property {Uint8Array} runtime
 * @property {number} firstLayer
 * @property {SceneLayer[]} layers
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
        } else if (node.array === "bytes") {
            tree[key] = new Uint8Array(buffer, node.start, node.count);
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
export async function loadScene(json) {
    const { scene, packed, size } = JSON.parse(json);
    attachArrays(scene, await inflate(packed, size));
    return scene;
}

/** @type {(scene: Scene, point: Vec) => Vec} To the coordinates of the input. */
export const toInput = (scene, point) => scene.axes.map((axis) => point[axis] + scene.origin[axis]);

/** @type {(scene: Scene, point: Vec) => Vec} */
export const fromInput = (scene, point) => add([0, 1, 2].map((axis) => point[scene.axes.indexOf(axis)]), scene.origin, -1);

/** @type {(scene: Scene, point: Vec) => string} As the command line takes it. */
export const pointText = (scene, point) => numbersText(toInput(scene, point));

/** @type {(scene: Scene, part: number) => string} */
export const partName = (scene, part) => (part < scene.parts.length ? scene.parts[part] : "open space");
