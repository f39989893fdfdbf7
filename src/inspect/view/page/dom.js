// Names come from the user's scene, so they only ever enter the page as text nodes.

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} tag @param {(string | Node)[]} children */
export function make(tag, ...children) {
    const node = document.createElement(tag);
    node.append(...children);
    return node;
}

/** @param {string} label @param {() => void} action */
export function button(label, action) {
    const node = make("button", label);
    node.addEventListener("click", action);
    return node;
}

/** @param {number[]} colour Red, green and blue, to 255. */
export function swatch(colour) {
    const node = Object.assign(make("span"), { className: "swatch" });
    node.style.background = `rgb(${colour})`;
    return node;
}

/** @typedef {[name: string, ...values: (string | Node)[]]} Row */

/**
 * A table of names and values. A row without values is left out.
 * @param {Row[]} rows
 */
export function table(rows) {
    const filled = rows.filter((row) => row.length > 1);
    return make("dl", ...filled.flatMap(([name, ...values]) => [make("dt", name), make("dd", ...values)]));
}

/**
 * Shows a message over the picture. Empty text takes it away.
 * @param {string} message
 */
export function notify(message) {
    element("notice").textContent = message;
}
