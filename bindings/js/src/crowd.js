import { Layer } from "./blob.js";
import { Hold, Resource } from "./resource.js";
import { agentSettings, agentView, crowdSettings } from "./structs.js";

/**
 * @typedef {import("./layout.js").Vec3} Vec3
 * @typedef {Layer | import("./world.js").Snapshot} Navigation
 *
 * @typedef {object} CrowdSettings
 * @property {number} [budget] The search nodes that all agents together expand in one step.
 * @property {number} [nodes] The most nodes of one search.
 * @property {number} [filters] How many filters the agents can choose from.
 * @property {number} [horizon] Seconds that agents look ahead.
 * @property {number} [patience] Seconds until two agents that block each other may overlap to pass.
 *
 * @typedef {object} AgentSettings
 * @property {number} [radius] By default the layer's.
 * @property {number} [speed] Metres a second.
 * @property {number} [acceleration]
 * @property {number} [turnRate] Degrees a second.
 * @property {number} [priority] From 0 to 255. Lower ones make way.
 * @property {number} [filter]
 * @property {boolean} [crossesLinks] Otherwise it waits at each link for `finishLink`.
 * @property {boolean} [passesThrough] It and other agents ignore each other.
 */

/** @param {Navigation} source */
const ownerOf = (source) => (source instanceof Layer ? source.owner : source);

/** Agents that find their paths and avoid each other. A call for an id that is not in the crowd gives false. */
export class Crowd extends Resource {
    /** @param {Navigation} source @param {CrowdSettings} [settings] */
    constructor(source, settings = {}) {
        const heap = ownerOf(source).heap.live, { c } = heap, hold = new Hold(ownerOf(source));
        const create = source instanceof Layer ? c.navbake_crowd_create_on_layer : c.navbake_crowd_create;
        const address = create(source.address, heap.put(crowdSettings, { ...settings, tasks: 1, allocator: 0 }));
        super(heap, address, () => {
            c.navbake_crowd_destroy(address);
            hold.release();
        });
        /** @private */
        this.hold = hold;
        /** @private */
        this.c = c;
    }

    /**
     * Turns to a later snapshot of the same world, or to an overlay of the same layer.
     * @param {Navigation} source
     */
    use(source) {
        const { c, handle } = this, use = source instanceof Layer ? c.navbake_crowd_use_layer : c.navbake_crowd_use;
        this.hold.replace(ownerOf(source), () => use(handle, source.address));
    }

    /**
     * Takes over the closed doors and the costs of a query.
     * @param {import("./query.js").Query} query
     */
    setFilter(query, index = 0) {
        return Boolean(this.c.navbake_crowd_set_filter(this.handle, index, query.handle));
    }

    /**
     * Undefined if the position is off the mesh, or a setting is out of range.
     * @param {Vec3} position @param {AgentSettings} [settings]
     */
    add(position, settings = {}) {
        /** @type {bigint} */
        const id = this.c.navbake_crowd_add(this.handle, this.heap.point(position), this.heap.put(agentSettings, settings));
        return id || undefined;
    }

    /** @param {bigint} agent */
    remove(agent) {
        return Boolean(this.c.navbake_crowd_remove(this.handle, agent));
    }

    /** @param {bigint} agent @param {AgentSettings} settings */
    configure(agent, settings) {
        return Boolean(this.c.navbake_crowd_configure(this.handle, agent, this.heap.put(agentSettings, settings)));
    }

    /** @param {bigint} agent @param {Vec3} target */
    setTarget(agent, target) {
        return Boolean(this.c.navbake_crowd_set_target(this.handle, agent, this.heap.point(target)));
    }

    /** @param {bigint} agent */
    stop(agent) {
        return Boolean(this.c.navbake_crowd_stop(this.handle, agent));
    }

    /**
     * Moves the agent at once, sliding along walls.
     * @param {bigint} agent @param {Vec3} to
     */
    push(agent, to) {
        return Boolean(this.c.navbake_crowd_push(this.handle, agent, this.heap.point(to)));
    }

    /** @param {bigint} agent @param {Vec3} position */
    teleport(agent, position) {
        return Boolean(this.c.navbake_crowd_teleport(this.handle, agent, this.heap.point(position)));
    }

    /**
     * Says that an agent at a link has crossed it.
     * @param {bigint} agent
     */
    finishLink(agent) {
        return Boolean(this.c.navbake_crowd_finish_link(this.handle, agent));
    }

    /**
     * Where the agent is, and what it does. `link` counts only at a link or on it.
     * @param {bigint} agent
     */
    view(agent) {
        return this.heap.find(agentView, (out) => this.c.navbake_crowd_view(this.handle, agent, out));
    }

    /** @param {number} seconds */
    step(seconds) {
        this.c.navbake_crowd_step(this.handle, seconds, 0, 0);
    }
}
