"use strict";

/** The tangent of half the vertical field of view. */
const HALF_VIEW = 0.4;

/** Looks at a target from a distance. It turns about the target in orbit, and about the eye in flight. */
class Camera {
    constructor() {
        this.target = [0, 0, 0];
        this.range = 1;
        this.yaw = 0.6;
        this.pitch = 0.65;
        this.flying = false;
        /** The diagonal of what there is to see. */
        this.extent = 1;
    }

    /** @param {Vec[]} bounds */
    frame([low, high]) {
        this.extent = Math.max(distance(low, high), 1);
        this.target = add(low, add(high, low, -1), 0.5);
        this.range = this.extent * 1.3;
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

/** @type {Record<string, Vec>} */
const KEY_STEPS = { KeyW: [0, 0, -1], KeyS: [0, 0, 1], KeyA: [-1, 0, 0], KeyD: [1, 0, 0], KeyQ: [0, -1, 0], KeyE: [0, 1, 0] };

/**
 * Lets the mouse and the keys steer.
 * @param {Camera} camera
 * @param {HTMLCanvasElement} canvas
 * @param {{moved: () => void, clicked: (event: MouseEvent) => void}} tell
 */
function steer(camera, canvas, tell) {
    let dragged = 0;
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("pointerdown", (event) => {
        dragged = 0;
        canvas.setPointerCapture(event.pointerId);
    });
    canvas.addEventListener("pointermove", (event) => {
        if (!canvas.hasPointerCapture(event.pointerId)) return;
        dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
        const across = event.movementX / canvas.clientHeight, down = event.movementY / canvas.clientHeight;
        if (event.buttons === 1 && !event.shiftKey) camera.turn(across * Math.PI, down * Math.PI);
        else camera.move([-across * 2 * HALF_VIEW, down * 2 * HALF_VIEW, 0]);
        tell.moved();
    });
    canvas.addEventListener("click", (event) => {
        if (dragged < 4) tell.clicked(event);
    });
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        camera.zoom(event.deltaY / 600);
        tell.moved();
    }, { passive: false });

    /** @type {Set<string>} */
    const held = new Set();
    /** @type {number | null} When the keys last moved the camera; null while none is held. */
    let before = null;
    const glide = () => {
        const now = performance.now(), seconds = Math.min((now - Number(before)) / 1000, 0.1);
        for (const code of held) camera.move(KEY_STEPS[code].map((value) => value * seconds * 0.5));
        tell.moved();
        before = held.size > 0 ? now : null;
        if (before !== null) requestAnimationFrame(glide);
    };
    canvas.addEventListener("keydown", (event) => {
        if (!(event.code in KEY_STEPS) || event.ctrlKey || event.metaKey) return;
        held.add(event.code);
        if (before !== null) return;
        before = performance.now();
        glide();
    });
    canvas.addEventListener("keyup", (event) => held.delete(event.code));
    canvas.addEventListener("blur", () => held.clear());
}
