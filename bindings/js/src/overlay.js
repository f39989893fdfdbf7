import { Layer } from "./blob.js";
import { Hold, Resource } from "./resource.js";
import { box } from "./structs.js";

/** A baked layer with boxes in the way, or for a wider agent. To change it, make another. */
export class Overlay extends Resource {
    /** @param {Layer} base @param {{obstacles?: import("./blob.js").Box[], radius?: number}} changes */
    constructor(base, { obstacles = [], radius = 0 }) {
        const heap = base.owner.heap.live, { c } = heap;
        const [hold, address] = heap.withArray(box, obstacles, (boxes) => /** @type {[Hold, number]} */ (
            [new Hold(base.owner), c.navbake_overlay_create(base.address, boxes, obstacles.length, radius)]));
        super(heap, address, () => {
            c.navbake_overlay_destroy(address);
            hold.release();
        });
        this.layer = new Layer(this, c.navbake_overlay_layer(address));
    }
}
