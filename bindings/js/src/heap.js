import { aligned, text, u32, vec3 } from "./layout.js";

/** @template T @typedef {import("./layout.js").Layout<T>} Layout */

/** Arguments and answers take turns in a ring of this many bytes, so that a call allocates nothing. */
const RING_BYTES = 1 << 16;
const LONGEST_NAME = 4096;

/** An instance of the module: the C API, and the memory through which values reach it. */
export class Heap {
    /** @param {WebAssembly.Instance} instance */
    constructor(instance) {
        /** @type {Record<string, (...args: (number | bigint | boolean)[]) => any>} */
        this.c = /** @type {any} */ (instance.exports);
        this.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
        this.c._initialize();
        this.ring = this.allocate(RING_BYTES);
        this.used = 0;
        this.buffer = new Uint8Array(this.memory.buffer);
        this.latestView = new DataView(this.memory.buffer);
    }

    /** Any call may grow the memory, which leaves earlier views empty. */
    get view() {
        if (this.buffer.length === 0) {
            this.buffer = new Uint8Array(this.memory.buffer);
            this.latestView = new DataView(this.memory.buffer);
        }
        return this.latestView;
    }

    /** This heap, for what only the larger module has. */
    get live() {
        if (!this.c.navbake_overlay_create) throw new Error('overlays, worlds and crowds need the init of "navbake/live"');
        return this;
    }

    /** @param {number} size */
    allocate(size) {
        const address = this.c.malloc(Math.max(size, 1)) >>> 0;
        if (address === 0) throw new RangeError(`navbake cannot allocate ${size} bytes`);
        return address;
    }

    /** @param {Uint8Array} bytes @param {number} address */
    copy(bytes, address) {
        new Uint8Array(this.memory.buffer).set(bytes, address);
        return address;
    }

    /**
     * Room that lasts for the next few calls.
     * @param {{size: number}} layout
     */
    room({ size }) {
        if (this.used + size > RING_BYTES) this.used = 0;
        const address = this.ring + this.used;
        this.used += aligned(size, 8);
        return address;
    }

    /** @template T @param {Layout<T>} layout @param {Partial<T>} value */
    put(layout, value) {
        const address = this.room(layout);
        layout.write(this.view, address, /** @type {T} */ (value));
        return address;
    }

    /** @param {import("./layout.js").Vec3} point */
    point(point) {
        return this.put(vec3, point);
    }

    /** @param {string | undefined} name Undefined gives a null pointer. */
    name(name) {
        if (name === undefined) return 0;
        const bytes = new TextEncoder().encode(`${name}\0`);
        if (bytes.length > LONGEST_NAME) throw new RangeError(`a name has at most ${LONGEST_NAME - 1} bytes`);
        return this.copy(bytes, this.room({ size: bytes.length }));
    }

    /** @template T @param {Layout<T>} layout @param {number} address @param {number} count */
    readArray(layout, address, count) {
        const { view } = this, items = [];
        for (let i = 0; i < count; ++i) items.push(layout.read(view, address + i * layout.size));
        return items;
    }

    /**
     * Calls `use` with a C array of `count` items, which starts as `items`.
     * @template T, R @param {Layout<T>} layout @param {T[]} items @param {(address: number) => R} use
     */
    withArray(layout, items, use, count = items.length) {
        const address = this.allocate(count * layout.size);
        try {
            items.forEach((item, i) => layout.write(this.view, address + i * layout.size, item));
            return use(address);
        } finally {
            this.c.free(address);
        }
    }

    /**
     * For a function that fills in its answer, and returns false if there is none.
     * @template T @param {Layout<T>} layout @param {(answer: number) => number} call
     */
    find(layout, call) {
        const answer = this.room(layout);
        return call(answer) ? layout.read(this.view, answer) : undefined;
    }

    /**
     * For a function that returns a struct, which in WebAssembly it writes through its first argument.
     * @template T @param {Layout<T>} layout @param {(answer: number) => void} call
     */
    returned(layout, call) {
        const answer = this.room(layout);
        call(answer);
        return layout.read(this.view, answer);
    }

    /**
     * For a function that returns zero and names the cause when it fails.
     * @template T @param {(error: number) => T} call
     */
    orThrow(call) {
        const error = this.put(u32, 0), result = call(error);
        if (!result) throw new Error(text.read(this.view, error));
        return result;
    }
}
