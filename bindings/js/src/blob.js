import { textAt } from "./layout.js";
import { Resource } from "./resource.js";
import { areaInfo, blobInfo, layerInfo, volumeInfo } from "./structs.js";

/** @typedef {{lo: import("./layout.js").Vec3, hi: import("./layout.js").Vec3}} Box */

/** Navigation for one agent in one mode. It lasts as long as the blob, overlay or snapshot that it is from. */
export class Layer {
    /** @param {Resource} owner @param {number} address */
    constructor(owner, address) {
        const { heap } = owner, { c } = heap;
        const info = heap.returned(layerInfo, (out) => c.navbake_describe_layer(out, address));
        /** @type {<T>(length: number, item: (index: number) => T) => T[]} */
        const list = (length, item) => Array.from({ length }, (_, index) => item(index));
        /** @internal */
        this.owner = owner;
        /** @internal */
        this.address = address;

        this.name = info.name;
        this.kind = info.kind;
        /** Metres, and degrees for the slope. */
        this.agent = info.agent;
        this.bounds = info.bounds;
        this.defaultSnap = info.defaultSnap;
        /** The area types, with their baked costs. */
        this.areas = list(info.areas, (i) => heap.returned(areaInfo, (out) => c.navbake_get_area(address, i, out)));
        /** Doors, pools and the like. `area` is an index into `areas`. */
        this.volumes = list(info.volumes, (i) => heap.returned(volumeInfo, (out) => c.navbake_get_volume(address, i, out)));
        /** The names of the authored links. */
        this.links = list(info.links, (i) => textAt(heap.view, c.navbake_get_link(address, i) >>> 0));
    }
}

/** An opened .nav file. */
export class NavBlob extends Resource {
    /** @param {import("./heap.js").Heap} heap @param {Uint8Array} bytes */
    constructor(heap, bytes) {
        const { c } = heap, copy = heap.copy(bytes, heap.allocate(bytes.length));
        let address = 0;
        try {
            address = heap.orThrow((error) => c.navbake_open_memory(copy, bytes.length, false, error));
        } finally {
            if (address === 0) c.free(copy);
        }
        super(heap, address, () => {
            c.navbake_close(address);
            c.free(copy);
        });
        const info = heap.returned(blobInfo, (out) => c.navbake_describe_blob(out, address));
        this.up = info.up;
        /** The settings that made it, as TOML. */
        this.settings = info.settings;
        this.layers = Array.from({ length: info.layers }, (_, i) => new Layer(this, c.navbake_get_layer(address, i)));
    }

    /** @param {string} [name] Without one, the first layer. */
    layer(name) {
        const found = this.layers.find((layer) => name === undefined || layer.name === name);
        if (!found) throw new Error(`no layer is named '${name}'; the blob has ${this.layers.map((l) => l.name).join(", ")}`);
        return found;
    }
}
