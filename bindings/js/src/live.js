// All of index.js, and overlays, worlds and crowds, from a larger module.
import { load } from "./load.js";

export * from "./index.js";
export { Crowd } from "./crowd.js";
export { Formation } from "./formation.js";
export { Overlay } from "./overlay.js";
export { Snapshot, World } from "./world.js";

/**
 * @typedef {import("./world.js").Pose} Pose
 * @typedef {import("./crowd.js").AgentSettings} AgentSettings
 */

/**
 * Loads the runtime.
 * @param {URL | BufferSource} [wasm] Where live.wasm is, or its bytes. By default it is beside this file.
 */
export const init = (wasm = new URL("./live.wasm", import.meta.url)) => load(wasm);
