"use strict";
// The side panel. Names come from the user's scene, so they only ever enter the page as text nodes.

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} name */
const control = (name) => /** @type {HTMLInputElement} */ (document.getElementsByName(name)[0]);

/** @param {string} tag @param {(string | Node)[]} children */
function make(tag, ...children) {
    const node = document.createElement(tag);
    node.append(...children);
    return node;
}

/** @param {string} text @param {() => void} action */
function button(text, action) {
    const node = make("button", text);
    node.addEventListener("click", action);
    return node;
}

/**
 * @param {Scene} scene
 * @param {Layer} layer
 * @param {number} region -1 for none.
 * @param {(region: number) => void} select
 */
function showRecord(scene, layer, region, select) {
    if (region < 0) return element("record").replaceChildren();
    const rows = make("dl");
    /** @type {(name: string, ...values: (string | Node)[]) => void} */
    const row = (name, ...values) => rows.append(make("dt", name), make("dd", ...values));
    const measure = layer.measures[region].toFixed(2);
    const links = Array.from(layer.links.subarray(layer.linkStarts[region], layer.linkStarts[region + 1]));
    const joins = layer.joins.filter((join) => join.from === region);

    row("Component", String(layer.component[region]));
    row("Area type", scene.areas[layer.area[region]]);
    if (scene.parts[layer.part[region]]) row("Part", scene.parts[layer.part[region]]);
    if (layer.kind === "walk") row("Area", `${measure} m²`);
    if (layer.kind === "fly") row("Volume", `${measure} m³`);
    row("Centre", pointText(scene, pointAt(layer.centres, region)));
    row("Links", ...(links.length > 0 ? links.map((to) => button(String(to), () => select(to))) : ["none"]));
    if (joins.length > 0) row("Joins", ...joins.map(({ to, kind }) => button(`${kind} to ${to}`, () => select(to))));
    element("record").replaceChildren(make("h2", `Region ${region}`), rows);
}

/** @param {Scene} scene @param {(point: Vec) => void} visit */
function showMarkers(scene, visit) {
    if (scene.markers.length === 0) return;
    element("markers").append(make("h2", "Warnings"));
    for (const { text, position } of scene.markers) {
        element("markers").append(button(`${text} (at ${pointText(scene, position)})`, () => visit(position)));
    }
}

/**
 * Sets controls from the end of the page's address, such as `#colour=part&links=on`.
 * @param {URLSearchParams} wishes
 */
function setControls(wishes) {
    wishes.forEach((value, name) => {
        const input = control(name);
        if (input && input.type === "checkbox") input.checked = value === "on";
        else if (input) input.value = value;
    });
}
