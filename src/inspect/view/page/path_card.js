// The card that shows the path that was asked for, or why there is none.
import { button, element, make, notify, table } from "./dom.js";
import { linkLabel } from "./labels.js";
import { fromInput } from "./scene.js";
import { numbersText, parseNumbers } from "./vectors.js";

/** @typedef {import("./viewer.js").Viewer} Viewer */

/** @param {Viewer} viewer @param {"from" | "to"} end */
function endField(viewer, end) {
    const point = viewer.question[end];
    const field = Object.assign(document.createElement("input"), { type: "text", id: end, placeholder: "click, or type x,y,z" });
    field.value = point ? numbersText(point) : "";
    field.addEventListener("change", () => {
        const typed = parseNumbers(field.value, 3);
        notify(typed ? "" : `A point is three numbers, such as 1,0,-2.5, but this is “${field.value}”.`);
        // The card is made anew, which must wait until the field has lost the focus.
        if (typed) setTimeout(() => viewer.ask({ [end]: typed }));
    });
    return field;
}

/** @param {Viewer} viewer */
export function showPath(viewer) {
    const { scene, question, answer } = viewer;
    if (!question.from && !question.to) return element("path").replaceChildren();
    /** @type {(label: string, point: number[]) => HTMLElement} */
    const visitor = (label, point) => button(label, () => viewer.visit(fromInput(scene, point)));
    const title = !answer ? "Path" : answer.why ? "No path" : `Path: ${answer.length.toFixed(2)} m`;
    const remark = viewer.router ? answer?.why?.message : "This page has no runtime: navbake was built without a compiler for it.";
    element("path").replaceChildren(
        make("h2", title),
        table([
            ["From", endField(viewer, "from")],
            ["To", endField(viewer, "to")],
            ["Links", ...(answer?.links ?? []).map((link) => visitor(linkLabel(link), link.from))],
        ]),
        make("p", remark ?? ""),
        ...(answer?.why ? [visitor("Go there", answer.why.place)] : []),
        button("Swap ends", () => viewer.ask({ from: question.to, to: question.from })),
        button("Clear", () => viewer.ask({ from: undefined, to: undefined })),
    );
}
