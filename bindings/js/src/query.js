import { f64, u32, vec3 } from "./layout.js";
import { Hold, Resource } from "./resource.js";
import { nearestWall, pathHeader, pathLink, pathOptions, rayHit } from "./structs.js";

/**
 * @typedef {import("./layout.js").Vec3} Vec3
 *
 * @typedef {object} PathOptions
 * @property {number} [snap] How far an end may be from navigable space. By default the layer's `defaultSnap`.
 * @property {boolean} [partial] Where the goal cannot be reached, go as near to it as possible.
 * @property {boolean} [smooth] Round the bends.
 * @property {boolean} [exact] The true shortest path on the ground, also over links and costly areas.
 * @property {boolean} [rough] Several times as quick in a large layer, and up to a quarter longer.
 *
 * @typedef {object} Link A jump, a mantle or an authored link on a path.
 * @property {"portal" | "bridge" | "jump_down" | "jump_across" | "mantle" | "authored"} kind
 * @property {string} name Empty unless it is authored.
 * @property {number} area An index into the layer's `areas`.
 * @property {Vec3} from
 * @property {Vec3} to
 * @property {number} point The index of `from` among the path's points.
 *
 * @typedef {object} Path
 * @property {"ok" | "no_path" | "off_mesh" | "too_long" | "partial" | "searching"} status
 * @property {number} length
 * @property {Vec3[]} points
 * @property {Link[]} links
 */

const PRECISION = { usual: 0, exact: 1, rough: 2 };

/** Asks a layer questions. A question without an answer gives undefined. */
export class Query extends Resource {
    /** @param {import("./blob.js").Layer} layer @param {{room?: number}} sizes `room`: the most regions of a path. */
    constructor(layer, { room = 4096 } = {}) {
        const { heap } = layer.owner, hold = new Hold(layer.owner);
        const address = heap.c.navbake_query_create(layer.address, room);
        super(heap, address, () => {
            heap.c.navbake_query_destroy(address);
            hold.release();
        });
        /** @private */
        this.hold = hold;
        /** @private */
        this.c = heap.c;
        this.layer = layer;
    }

    /**
     * Turns to an overlay of the same layer, or back, or to another snapshot of the same world. Keeps the filter.
     * @param {import("./blob.js").Layer} layer
     */
    use(layer) {
        const { handle } = this;
        this.hold.replace(layer.owner, () => this.c.navbake_query_use(handle, layer.address));
        this.layer = layer;
    }

    // ---- Paths

    /** @param {Vec3} from @param {Vec3} to @param {PathOptions} [options] */
    findPath(from, to, options) {
        this.beginPath(from, to, options);
        return this.continuePath(Infinity);
    }

    /**
     * Starts a search without running it.
     * @param {Vec3} from @param {Vec3} to @param {PathOptions} [options]
     */
    beginPath(from, to, options) {
        const { c, heap, handle } = this;
        const precision = options?.exact ? PRECISION.exact : options?.rough ? PRECISION.rough : PRECISION.usual;
        c.navbake_query_set_precision(handle, precision);
        c.navbake_begin_path(handle, heap.point(from), heap.point(to), options ? heap.put(pathOptions, options) : 0);
    }

    /**
     * Expands at most `budget` nodes, and answers `searching` until it is done.
     * @param {number} budget @returns {Path}
     */
    continuePath(budget) {
        const { c, heap, handle } = this, path = heap.room(pathHeader);
        c.navbake_continue_path(path, handle, Math.min(budget, 2 ** 32 - 1));
        const { status, length, points, count } = pathHeader.read(heap.view, path);
        const crossed = count > 0 ? c.navbake_path_links(handle, path, 0, 0) : 0;
        const links = crossed === 0 ? [] : heap.withArray(pathLink, [], (room) => {
            return heap.readArray(pathLink, room, c.navbake_path_links(handle, path, room, crossed));
        }, crossed);
        return { status, length, points: heap.readArray(vec3, points, count), links };
    }

    /**
     * Whether there is a path, with the filter and one-way links.
     * @param {Vec3} from @param {Vec3} to
     */
    reachable(from, to) {
        return Boolean(this.c.navbake_reachable(this.handle, this.heap.point(from), this.heap.point(to)));
    }

    // ---- Points, lines and walls

    /**
     * The nearest open point.
     * @param {Vec3} point @param {number} [snap]
     */
    nearest(point, snap = this.layer.defaultSnap) {
        return this.heap.find(vec3, (out) => this.c.navbake_nearest(this.handle, this.heap.point(point), snap, out));
    }

    /**
     * Of the nearest floor straight above or below.
     * @param {Vec3} point
     */
    floorHeight(point) {
        return this.heap.find(f64, (out) => this.c.navbake_floor_height(this.handle, this.heap.point(point), out));
    }

    /**
     * The name of the area type there.
     * @param {Vec3} point
     */
    areaAt(point) {
        const area = this.heap.find(u32, (out) => this.c.navbake_area_at(this.handle, this.heap.point(point), out));
        return area === undefined ? undefined : this.layer.areas[area].name;
    }

    /**
     * How far a straight move gets. `fraction` is 1 if nothing is in the way.
     * @param {Vec3} from @param {Vec3} to
     */
    raycast(from, to) {
        const { c, heap } = this;
        return heap.find(rayHit, (out) => c.navbake_raycast(this.handle, heap.point(from), heap.point(to), out));
    }

    /**
     * Where a move ends that slides along walls.
     * @param {Vec3} from @param {Vec3} to
     */
    moveAlongSurface(from, to) {
        const { c, heap } = this;
        return heap.find(vec3, (out) => c.navbake_move_along_surface(this.handle, heap.point(from), heap.point(to), out));
    }

    /**
     * Where no wall is nearer, the distance is `limit`.
     * @param {Vec3} point @param {number} limit
     */
    nearestWall(point, limit) {
        const { c, heap } = this;
        return heap.find(nearestWall, (out) => c.navbake_nearest_wall(this.handle, heap.point(point), limit, out));
    }

    /**
     * An open point that costs at most `limit` to get to. Equal seeds give equal points.
     * @param {Vec3} from @param {number} limit @param {number} seed A whole number.
     */
    randomPoint(from, limit, seed) {
        const { c, heap } = this;
        return heap.find(vec3, (out) => c.navbake_random_point(this.handle, heap.point(from), limit, BigInt(seed), out));
    }

    // ---- The filter. Each of these throws for a name that the layer does not have.

    /** @param {string} area @param {number} cost Of a metre. Infinity closes the area. */
    setAreaCost(area, cost) {
        if (!(cost > 0)) throw new RangeError(`a cost is above zero, but this is ${cost}`);
        expectName(this.c.navbake_set_area_cost(this.handle, this.heap.name(area), cost), "area type", area);
    }

    /** @param {string} volume Such as `door_01`. @param {boolean} open */
    setVolumeOpen(volume, open) {
        expectName(this.c.navbake_set_volume_open(this.handle, this.heap.name(volume), open), "volume", volume);
    }

    /** @param {string} link @param {boolean} open */
    setLinkOpen(link, open) {
        expectName(this.c.navbake_set_link_open(this.handle, this.heap.name(link), open), "link", link);
    }

    /** Back to the baked costs, with everything open. */
    resetFilter() {
        this.c.navbake_reset_filter(this.handle);
    }
}

/** @param {number} isFound @param {string} kind @param {string} name */
function expectName(isFound, kind, name) {
    if (!isFound) throw new Error(`the layer has no ${kind} '${name}'`);
}
