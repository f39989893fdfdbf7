import { Layer } from "./blob.js";
import { vec3 } from "./layout.js";
import { Hold, Resource } from "./resource.js";
import { box, marking, placement } from "./structs.js";

/**
 * @typedef {import("./layout.js").Vec3} Vec3
 *
 * @typedef {object} Pose An object of three.js is one, through its `position` and `quaternion`.
 * @property {Vec3} [position]
 * @property {{x: number, y: number, z: number, w: number}} [quaternion]
 *
 * @typedef {object} Marking With an area type, an obstacle gives that to what it touches instead of blocking.
 * @property {string} [area]
 * @property {string} [name] By which a query closes this one alone.
 */

const SNAPSHOT_BYTES = 8;

/** The world after one update. It never changes. */
export class Snapshot extends Resource {
    /** @param {World} world */
    constructor(world) {
        const { heap, handle } = world, hold = new Hold(world), address = heap.allocate(SNAPSHOT_BYTES);
        heap.c.navbake_snapshot_take(handle, address);
        super(heap, address, () => {
            heap.c.navbake_snapshot_release(address);
            heap.c.free(address);
            hold.release();
        });
        /** All flight space, or the ground of the parts that stand upright. */
        this.layer = new Layer(this, heap.c.navbake_snapshot_layer(address));
    }

    /**
     * Tilted ground parts have layers of their own.
     * @param {Vec3} from @param {Vec3} to
     */
    layerFor(from, to) {
        const { heap } = this;
        return new Layer(this, heap.c.navbake_snapshot_layer_for(this.handle, heap.point(from), heap.point(to)));
    }
}

/** Baked parts and obstacles that come and go. An edit that is refused throws, and changes nothing. */
export class World extends Resource {
    /** @param {Layer} like Gives the world its name, kind and agent. */
    constructor(like) {
        const heap = like.owner.heap.live, hold = new Hold(like.owner), address = heap.c.navbake_world_create(like.address, 0);
        hold.release();
        /** @type {Set<Resource>} */
        const blobs = new Set();
        super(heap, address, () => {
            heap.c.navbake_world_destroy(address);
            blobs.forEach((blob) => blob.release());
        });
        /** @private */
        this.blobs = blobs;
    }

    /**
     * @param {import("./blob.js").NavBlob} blob
     * @param {Pose} [pose]
     * @param {string} [name] Goes before the names of its volumes, as in `dock/door_01`.
     * @returns {bigint} Its id.
     */
    addPart(blob, pose, name) {
        const { heap, handle } = this, part = blob.handle;
        if (!this.blobs.has(blob)) this.blobs.add(blob.retain(heap));
        return heap.orThrow((error) => heap.c.navbake_world_add_part(handle, part, this.pose(pose), heap.name(name), error));
    }

    /** @param {import("./blob.js").Box} bounds @param {Pose} [pose] @param {Marking} [marks] */
    addBox(bounds, pose, marks) {
        return this.addObstacle(this.heap.c.navbake_world_add_box, [this.heap.put(box, bounds)], pose, marks);
    }

    /** @param {Vec3} bottom @param {Vec3} top @param {number} radius @param {Pose} [pose] @param {Marking} [marks] */
    addCylinder(bottom, top, radius, pose, marks) {
        const { heap } = this;
        return this.addObstacle(heap.c.navbake_world_add_cylinder, [heap.point(bottom), heap.point(top), radius], pose, marks);
    }

    /** @param {Vec3[]} points @param {Pose} [pose] @param {Marking} [marks] */
    addHull(points, pose, marks) {
        return this.heap.withArray(vec3, points, (address) => {
            return this.addObstacle(this.heap.c.navbake_world_add_hull, [address, points.length], pose, marks);
        });
    }

    /** @param {bigint} id @param {Pose} pose */
    move(id, pose) {
        this.heap.orThrow((error) => this.heap.c.navbake_world_move(this.handle, id, this.pose(pose), error));
    }

    /**
     * False for an id that is not in the world.
     * @param {bigint} id
     */
    remove(id) {
        return Boolean(this.heap.c.navbake_world_remove(this.handle, id));
    }

    /** Does up to `steps` steps of the work. True once every edit is in the latest snapshot. */
    update(steps = Infinity) {
        const { c } = this.heap, isDone = Boolean(c.navbake_world_update(this.handle, Math.min(steps, 2 ** 32 - 1)));
        for (const blob of this.blobs) {
            if (!c.navbake_blob_in_use(blob.address) && this.blobs.delete(blob)) blob.release();
        }
        return isDone;
    }

    snapshot() {
        return new Snapshot(this);
    }

    /** @private @param {Pose} pose */
    pose({ position, quaternion } = {}) {
        return this.heap.put(placement, { position, rotation: quaternion });
    }

    /**
     * @private
     * @param {(...args: number[]) => bigint} add @param {number[]} shape @param {Pose | undefined} pose @param {Marking} marks
     */
    addObstacle(add, shape, pose, { area, name } = {}) {
        const { heap } = this, marks = heap.put(marking, { area: heap.name(area), name: heap.name(name) });
        return heap.orThrow((error) => add(this.handle, ...shape, this.pose(pose), marks, error));
    }
}
