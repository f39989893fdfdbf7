import { u32, u64 } from "./layout.js";
import { Hold, Resource } from "./resource.js";
import { agentState, formationSlot } from "./structs.js";

/** @typedef {import("./layout.js").Vec3} Vec3 */

/** Agents of a crowd that move in rows. */
export class Formation extends Resource {
    /**
     * @param {import("./crowd.js").Crowd} crowd
     * @param {bigint[]} agents
     * @param {{target: Vec3, columns: number, spacing: number}} rows They face the target, and start towards it.
     */
    constructor(crowd, agents, { target, columns, spacing }) {
        const { heap, handle } = crowd, { c } = heap;
        const address = heap.withArray(u64, agents, (ids) => heap.withArray(formationSlot, [], (slots) => {
            const count = c.navbake_slots_in_rows(handle, ids, agents.length, heap.point(target), columns, spacing, slots);
            return c.navbake_formation_create(handle, slots, count);
        }, agents.length));
        const hold = new Hold(crowd);
        super(heap, address, () => {
            c.navbake_formation_destroy(address);
            hold.release();
        });
        this.setTarget(target);
    }

    /** @param {Vec3} target */
    setTarget(target) {
        return Boolean(this.heap.c.navbake_formation_set_target(this.handle, this.heap.point(target)));
    }

    /**
     * Call it before each step of the crowd.
     * @param {number} seconds
     */
    update(seconds) {
        this.heap.c.navbake_formation_update(this.handle, seconds);
    }

    get state() {
        const { heap } = this;
        return agentState.read(heap.view, heap.put(u32, heap.c.navbake_formation_state(this.handle)));
    }
}
