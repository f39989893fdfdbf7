// Starts the page, and connects its events to the viewer.
import { addressOf, applyAddress } from "./address.js";
import { element, notify } from "./dom.js";
import { setUpPathCard } from "./path_card.js";
import { setUpPlayback } from "./playback.js";
import { Router } from "./router.js";
import { loadScene } from "./scene.js";
import { steerWithKeys, steerWithMouse } from "./steering.js";
import { Viewer } from "./viewer.js";

/** Milliseconds. Browsers limit how often a page may change its address. */
const ADDRESS_DELAY = 200;

/** @param {Viewer} viewer */
function followAddress(viewer) {
    applyAddress(viewer, location.hash);
    addEventListener("hashchange", () => applyAddress(viewer, location.hash));
    let isDue = false;
    const write = () => {
        isDue = false;
        history.replaceState(null, "", addressOf(viewer));
    };
    viewer.changed = () => {
        if (!isDue) setTimeout(write, ADDRESS_DELAY);
        isDue = true;
    };
}

/** @param {Viewer} viewer */
function listen(viewer) {
    const { camera, controls, renderer: { canvas } } = viewer, moved = () => viewer.redraw();
    const reset = () => {
        camera.reset(viewer.layer.bounds);
        moved();
    };
    const clear = () => {
        viewer.select(undefined);
        viewer.ask({ from: undefined, to: undefined });
    };

    // A double click starts with two clicks, of which the second does nothing and the first is taken back.
    let before = { ...viewer.question };
    steerWithMouse(camera, canvas, {
        moved,
        clicked(event) {
            if (event.detail > 1) return;
            before = { ...viewer.question };
            viewer.click(event);
        },
    });
    canvas.addEventListener("dblclick", (event) => {
        viewer.ask({ from: undefined, to: undefined, ...before });
        const { point } = viewer.pick(event);
        if (point) viewer.visit(point);
    });
    steerWithKeys(camera, moved, { KeyR: reset, Escape: clear });
    element("reset").addEventListener("click", reset);

    element("controls").addEventListener("input", (event) => {
        const { name } = /** @type {HTMLInputElement} */ (event.target);
        if (!controls.inputs.has(name)) return;
        controls.chosen.add(name);
        if (name === "layer") viewer.changeLayer();
        viewer.controlChanged(name);
    });
    canvas.addEventListener("webglcontextlost", (event) => {
        // Without this the browser never gives it back.
        event.preventDefault();
        notify("The browser has taken WebGL away. If the picture does not return, reload: the address keeps the view.");
    });
    canvas.addEventListener("webglcontextrestored", () => {
        notify("");
        viewer.restartRenderer();
    });
    new ResizeObserver(() => viewer.draw()).observe(canvas);
}

async function start() {
    const scene = await loadScene(String(element("data").textContent));
    document.title = element("title").textContent = scene.title;
    const viewer = new Viewer(scene, await Router.load(scene));
    setUpPathCard(viewer);
    setUpPlayback(viewer);
    const recordingFault = element("notice").textContent;
    followAddress(viewer);
    if (recordingFault) notify(recordingFault);
    listen(viewer);
    viewer.draw();
    viewer.changed();
    document.body.dataset.state = "ready";
}

start().catch((error) => {
    element("status").textContent = error.message;
    document.body.dataset.state = "failed";
});
