import { add, cross, distance, dot, middle } from "./vectors.js";

/** @typedef {import("./vectors.js").Vec} Vec */

/** The tangent of half the vertical field of view. */
export const HALF_VIEW = 0.4;

/** Looks at a target from a distance. It turns about the target in orbit, and about the eye in flight. */
export class Camera {
    /** @param {Vec[]} bounds */
    constructor(bounds) {
        this.target = [0, 0, 0];
        this.range = this.yaw = this.pitch = 0;
        this.flying = false;
        /** The diagonal of what there is to see. */
        this.extent = 1;
        this.reset(bounds);
    }

    /** @param {Vec[]} bounds */
    reset([low, high]) {
        this.extent = Math.max(distance(low, high), 1);
        [this.target, this.range, this.yaw, this.pitch] = [middle(low, high), this.extent * 1.3, 0.6, 0.65];
    }

    /**
     * Looks steeply enough to see into a ravine.
     * @param {Vec[]} bounds
     */
    frame([low, high]) {
        this.target = middle(low, high);
        this.range = Math.max(distance(low, high) * 1.5, Math.min(this.extent / 4, 15));
        this.pitch = Math.max(this.pitch, 1.1);
    }

    axes() {
        const back = [Math.sin(this.yaw) * Math.cos(this.pitch), Math.sin(this.pitch), Math.cos(this.yaw) * Math.cos(this.pitch)];
        const right = [Math.cos(this.yaw), 0, -Math.sin(this.yaw)];
        return { right, up: cross(back, right), back };
    }

    eye() {
        return add(this.target, this.axes().back, this.range);
    }

    /** The middle of what "only near the camera" keeps. */
    focus() {
        return this.flying ? this.eye() : this.target;
    }

    /**
     * @param {number} across
     * @param {number} down Both in radians.
     */
    turn(across, down) {
        const eye = this.eye();
        this.yaw -= across;
        this.pitch = Math.max(-Math.PI / 2, Math.min(Math.PI / 2, this.pitch + down));
        if (this.flying) this.target = add(eye, this.axes().back, -this.range);
    }

    /** @param {Vec} step Right, up and back, as shares of the range. */
    move(step) {
        const { right, up, back } = this.axes();
        [right, up, back].forEach((axis, i) => (this.target = add(this.target, axis, step[i] * this.range)));
    }

    /** @param {number} amount Positive moves away. */
    zoom(amount) {
        if (this.flying) this.move([0, 0, amount / 2]);
        else this.range = Math.max(0.2, Math.min(this.extent * 20, this.range * Math.exp(amount)));
    }

    /** @param {Vec} point */
    visit(point) {
        this.target = point;
        this.range = Math.min(this.range, this.extent / 4);
    }

    /**
     * A function from a point to pixels across and down, and to its depth, which is negative behind the eye.
     * @param {number} width @param {number} height @returns {(point: Vec) => Vec}
     */
    projection(width, height) {
        const { right, up, back } = this.axes(), eye = this.eye();
        return (point) => {
            const way = add(point, eye, -1), depth = -dot(way, back), scale = height / (2 * HALF_VIEW * depth);
            return [width / 2 + dot(way, right) * scale, height / 2 - dot(way, up) * scale, depth];
        };
    }

    /**
     * The point that is so far from the eye, behind a pixel.
     * @param {number} across @param {number} down Both from the middle, as shares of the height.
     * @param {number} away
     */
    pointBehind(across, down, away) {
        const { right, up, back } = this.axes();
        const way = add(add(back, right, -2 * HALF_VIEW * across), up, 2 * HALF_VIEW * down);
        return add(this.eye(), way, -away / Math.hypot(...way));
    }

    /**
     * From the scene to clip space, by columns, without a far plane.
     * @param {number} aspect
     */
    matrix(aspect) {
        const { right, up, back } = this.axes(), eye = this.eye();
        const near = this.range / (this.flying ? 1000 : 100);
        /** @type {(axis: Vec, scale: number, offset?: number) => number[]} */
        const row = (axis, scale, offset = 0) => [...axis.map((value) => value * scale), offset - dot(axis, eye) * scale];
        const rows = [row(right, 1 / (HALF_VIEW * aspect)), row(up, 1 / HALF_VIEW), row(back, -1, -2 * near), row(back, -1)];
        return [0, 1, 2, 3].flatMap((column) => rows.map((values) => values[column]));
    }
}
