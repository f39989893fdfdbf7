// The controls of a recording.
import { element, notify } from "./dom.js";
import { Recording } from "./recording.js";

/** @param {import("./viewer.js").Viewer} viewer */
export function setUpPlayback(viewer) {
    const { controls, scene } = viewer, play = /** @type {HTMLButtonElement} */ (element("play"));
    const picker = /** @type {HTMLInputElement} */ (element("recording-file"));

    /** @param {string} name @param {BufferSource} bytes */
    const load = (name, bytes) => {
        try {
            viewer.useRecording(new Recording(new TextDecoder().decode(bytes)));
            play.disabled = false;
            element("recording").setAttribute("open", "");
        } catch (error) {
            notify(`${name}: ${/** @type {Error} */ (error).message}`);
        }
    };
    picker.addEventListener("change", async () => {
        const file = picker.files?.[0];
        notify("");
        if (file) load(file.name, await file.arrayBuffer());
    });
    if (scene.recording.length > 0) load("The recording", scene.recording);

    let request = 0;
    const stop = () => {
        cancelAnimationFrame(request);
        play.textContent = "Play";
    };
    /** @param {number} before */
    const advance = (before) => {
        request = requestAnimationFrame(() => {
            const now = performance.now(), end = Number(controls.input("time").max);
            const time = Math.min(controls.number("time") + (now - before) / 1000, end);
            controls.choose("time", String(time));
            viewer.controlChanged("time");
            if (time < end) advance(now);
            else stop();
        });
    };
    play.addEventListener("click", () => {
        if (play.textContent !== "Play") return stop();
        if (controls.number("time") >= Number(controls.input("time").max) - 1e-6) controls.choose("time", "0");
        play.textContent = "Pause";
        advance(performance.now());
    });
}
