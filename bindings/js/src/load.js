import { Runtime } from "./runtime.js";

/** @param {URL} url */
async function download(url) {
    if (url.protocol === "file:") {
        // The name is a variable, so that a bundler for browsers leaves it alone.
        const files = "node:fs/promises";
        return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
    }
    const response = await fetch(url.href);
    if (!response.ok) throw new Error(`${url}: cannot load navbake's module: status ${response.status}`);
    return response.arrayBuffer();
}

/** @param {URL | BufferSource} wasm */
export async function load(wasm) {
    const bytes = /** @type {BufferSource} */ (wasm instanceof URL ? await download(wasm) : wasm);
    return new Runtime((await WebAssembly.instantiate(bytes)).instance);
}
