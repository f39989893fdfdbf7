import { NavBlob } from "./blob.js";
import { Heap } from "./heap.js";

/** One instance of the WebAssembly module. */
export class Runtime {
    /** @param {WebAssembly.Instance} instance */
    constructor(instance) {
        /** @internal */
        this.heap = new Heap(instance);
    }

    /**
     * Checks and copies the bytes of a .nav file. Throws if they are damaged.
     * @param {ArrayBuffer | ArrayBufferView} bytes
     */
    open(bytes) {
        const view = ArrayBuffer.isView(bytes) ? bytes : new DataView(bytes);
        return new NavBlob(this.heap, new Uint8Array(view.buffer, view.byteOffset, view.byteLength));
    }
}
