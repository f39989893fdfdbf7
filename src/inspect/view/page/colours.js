// Colours are red, green and blue, to 255.

/** @typedef {import("./scene.js").SceneLayer} SceneLayer */

/** In degrees. */
const GOLDEN_ANGLE = 137.508, FIRST_HUE = 202, KEPT_CLEAR = 48;

/**
 * Each index has a colour of its own, and the first few are the furthest apart. None is like the first, which the main
 * island has.
 * @param {number} index
 */
export function colourOf(index) {
    const turn = index === 0 ? 0 : KEPT_CLEAR + ((index * GOLDEN_ANGLE) % 360) * (1 - KEPT_CLEAR / 180);
    const hue = (FIRST_HUE + turn) / 30, lightness = [0.62, 0.72, 0.5][Math.floor(index / 5) % 3];
    const chroma = 0.66 * Math.min(lightness, 1 - lightness);
    return [0, 8, 4].map((offset) => {
        const phase = (offset + hue) % 12;
        return Math.round(255 * (lightness - chroma * Math.max(-1, Math.min(phase - 3, 9 - phase, 1))));
    });
}

const OPEN_SPACE_COLOUR = [120, 128, 140];

/** @type {(layer: SceneLayer, part: number) => number[]} */
export const partColour = (layer, part) => (part === layer.partBounds.length - 1 ? OPEN_SPACE_COLOUR : colourOf(part));

/**
 * @param {SceneLayer} layer @param {string} colouring
 * @returns {(region: number) => number[]}
 */
export function regionColours(layer, colouring) {
    if (colouring === "component") return (region) => colourOf(layer.island[region]);
    if (colouring === "area") return (region) => colourOf(layer.area[region]);
    return colouring === "part" ? (region) => partColour(layer, layer.part[region]) : colourOf;
}

/** @type {Record<string, number[]>} By kind. */
export const LINK_COLOURS = {
    jump_down: [255, 64, 204],
    jump_across: [255, 140, 40],
    mantle: [60, 235, 255],
    authored: [255, 240, 90],
    bridge: [102, 255, 77],
};

/** Of the stripes over a place with no way in, and over one that only has no way out. */
export const NO_WAY_IN_COLOUR = [255, 30, 30], NO_WAY_OUT_COLOUR = [20, 20, 20];

/** @param {import("./scene.js").Place} place */
export const placeColour = (place) => (place.lacks === "out" ? NO_WAY_OUT_COLOUR : NO_WAY_IN_COLOUR);
