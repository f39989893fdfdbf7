// Lets the mouse and the keys steer the camera.
import { HALF_VIEW } from "./camera.js";

/** @typedef {import("./camera.js").Camera} Camera */

/** @type {Record<string, number[]>} */
const KEY_STEPS = { KeyW: [0, 0, -1], KeyS: [0, 0, 1], KeyA: [-1, 0, 0], KeyD: [1, 0, 0], KeyQ: [0, -1, 0], KeyE: [0, 1, 0] };

/** Pixels. A press that moves further is no click. */
const LEAST_DRAG = 4;

/**
 * @param {Camera} camera @param {HTMLCanvasElement} canvas
 * @param {{moved: () => void, clicked: (event: MouseEvent) => void}} tell
 */
export function steerWithMouse(camera, canvas, tell) {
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
        if (dragged < LEAST_DRAG) tell.clicked(event);
    });
    canvas.addEventListener("wheel", (event) => {
        event.preventDefault();
        camera.zoom(event.deltaY / 600);
        tell.moved();
    }, { passive: false });
}

/**
 * The keys work wherever the focus is, except that a field that takes text leaves them only Esc.
 * @param {Camera} camera @param {() => void} moved @param {Record<string, () => void>} commands By the code of their key.
 */
export function steerWithKeys(camera, moved, commands) {
    /** @type {Set<string>} */
    const held = new Set();
    /** @type {number | null} When the keys last moved the camera; null while none is held. */
    let before = null;
    /** @param {string} code @param {number} seconds */
    const advance = (code, seconds) => camera.move(KEY_STEPS[code].map((value) => value * seconds * 0.5));
    const glide = () => {
        const now = performance.now();
        for (const code of held) advance(code, Math.min((now - Number(before)) / 1000, 0.1));
        moved();
        before = held.size > 0 ? now : null;
        if (before !== null) requestAnimationFrame(glide);
    };
    addEventListener("keydown", (event) => {
        const isTyping = event.target instanceof HTMLInputElement && event.target.type === "text" && event.code !== "Escape";
        const isOurs = event.code in KEY_STEPS || event.code in commands;
        if (isTyping || !isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
        // A menu that has the focus would take the letter as a choice.
        event.preventDefault();
        if (event.code in commands) return commands[event.code]();
        // Even a tap between two frames moves.
        if (!held.has(event.code)) advance(event.code, 1 / 60);
        held.add(event.code);
        if (before !== null) return;
        before = performance.now();
        glide();
    });
    addEventListener("keyup", (event) => held.delete(event.code));
    addEventListener("blur", () => held.clear());
}
