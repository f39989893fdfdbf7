// The entry for queries alone. live.js adds overlays, worlds and crowds.
import { load } from "./load.js";

export { Layer, NavBlob } from "./blob.js";
export { Query } from "./query.js";
export { Runtime } from "./runtime.js";

/**
 * @typedef {import("./layout.js").Vec3} Vec3
 * @typedef {import("./blob.js").Box} Box
 * @typedef {import("./query.js").Path} Path
 * @typedef {import("./query.js").PathOptions} PathOptions
 * @typedef {import("./query.js").Link} Link
 */

/**
 * Loads the runtime.
 * @param {URL | BufferSource} [wasm] Where queries.wasm is, or its bytes. By default it is beside this file.
 */
export const init = (wasm = new URL("./queries.wasm", import.meta.url)) => load(wasm);
