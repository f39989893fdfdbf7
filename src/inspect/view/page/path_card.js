// The card that shows the path that was asked for, or why there is none.
import { button, element, make, notify, table } from "./dom.js";
import { linkLabel } from "./labels.js";
import { fromInput } from "./scene.js";
import { distance, numbersText, parseNumbers } from "./vectors.js";

/** @typedef {import("./viewer.js").Viewer} Viewer */

const ENDS = /** @type {const} */ (["from", "to"]);
/** Metres. An end that the search has moved further is remarked on. */
const NOTABLE_MOVE = 0.5;

/** @param {"from" | "to"} end */
const fieldOf = (end) => /** @type {HTMLInputElement} */ (element(end));

/** @param {Viewer} viewer */
export function setUpPathCard(viewer) {
    for (const end of ENDS) {
        const field = fieldOf(end);
        field.addEventListener("change", () => {
            const typed = parseNumbers(field.value, 3);
            if (typed || field.value.trim() === "") viewer.ask({ [end]: typed });
            else notify(`A point is three numbers, such as 1,0,-2.5, but this is “${field.value}”.`);
        });
    }
    element("swap").addEventListener("click", () => viewer.ask({ from: viewer.question.to, to: viewer.question.from }));
    element("clear").addEventListener("click", () => viewer.ask({ from: undefined, to: undefined }));
}

/** @param {Viewer} viewer @returns {string[]} */
function remarksOn({ router, question, answer }) {
    if (!router) return ["This page has no runtime: navbake was built without a compiler for it."];
    if (!answer) return [];
    if (answer.why) {
        const { message, cause } = answer.why;
        if (cause.startsWith("closed_")) return [message, "Here: tick it under “Open doors and links”."];
        return cause === "obstacle" ? [message, "Here: remove it under “Obstacles”."] : [message];
    }
    const reached = { from: answer.points[0], to: answer.points[answer.points.length - 1] };
    return ENDS.flatMap((end) => {
        const moved = distance(reached[end], question[end] ?? reached[end]);
        return moved > NOTABLE_MOVE ? [`The nearest navigable place to “${end}” is ${moved.toFixed(1)} m from it.`] : [];
    });
}

/** @param {Viewer} viewer */
export function showPath(viewer) {
    const { scene, question, answer } = viewer;
    /** @type {(label: string, point: number[]) => HTMLElement} */
    const visitor = (label, point) => button(label, () => viewer.visit(fromInput(scene, point)));
    element("path-title").textContent = !answer ? "Path" : answer.why ? "No path" : `Path: ${answer.length.toFixed(2)} m`;
    for (const end of ENDS) {
        const point = question[end];
        fieldOf(end).value = point ? numbersText(point) : "";
    }
    element("path-answer").replaceChildren(
        table([["Links", ...(answer?.links ?? []).map((link) => visitor(linkLabel(link), link.from))]]),
        ...remarksOn(viewer).map((remark) => make("p", remark)),
        ...(answer?.why ? [visitor("Go there", answer.why.place)] : []),
    );
}
