import { element } from "./dom.js";

/** @type {Record<string, boolean>} */
const SWITCH_WORDS = { on: true, true: true, 1: true, off: false, false: false, 0: false };

/** The named inputs of the side panel. One that the user has set keeps its value when the layer changes. */
export class Controls {
    constructor() {
        const inputs = /** @type {NodeListOf<HTMLInputElement>} */ (element("controls").querySelectorAll("[name]"));
        this.inputs = new Map(Array.from(inputs, (input) => [input.name, input]));
        this.initial = new Map(Array.from(this.inputs.keys(), (name) => [name, this.value(name)]));
        /** @type {Set<string>} */
        this.chosen = new Set();
    }

    /** @param {string} name */
    input(name) {
        return /** @type {HTMLInputElement} */ (this.inputs.get(name));
    }

    /** @param {string} name */
    value(name) {
        const input = this.input(name);
        return input.type !== "checkbox" ? input.value : input.checked ? "on" : "off";
    }

    /** @param {string} name */
    isOn(name) {
        return this.input(name).checked;
    }

    /** @param {string} name */
    number(name) {
        return this.input(name).valueAsNumber;
    }

    /**
     * False, and no change, for a value that the control cannot have.
     * @param {string} name @param {string} value
     */
    set(name, value) {
        const input = this.input(name);
        const fits = input instanceof HTMLSelectElement ? Array.from(input.options).some((option) => option.value === value)
            : input.type === "checkbox" ? typeof SWITCH_WORDS[value] === "boolean"
            : value.trim() !== "" && Number(value) >= Number(input.min) && Number(value) <= Number(input.max);
        if (fits && input.type === "checkbox") input.checked = SWITCH_WORDS[value];
        else if (fits) input.value = value;
        return fits;
    }

    /** @param {string} name @param {string} value */
    choose(name, value) {
        return this.set(name, value) && Boolean(this.chosen.add(name));
    }

    /**
     * Gives every control that the user has not set the value that suits a layer.
     * @param {import("./scene.js").Scene} scene @param {import("./scene.js").SceneLayer} layer
     */
    suit(scene, layer) {
        const onGround = layer.kind === "fly" ? "off" : "on";
        /** @type {Record<string, string>} */
        const suited = {
            layer: layer.name,
            section: layer.kind === "fly" ? "xyz"[scene.axes.indexOf(1)] : "off",
            links: layer.kind === "graph" ? "on" : "off",
            cut: onGround,
            backs: onGround,
            stitches: onGround,
        };
        for (const [name, value] of this.initial) {
            if (!this.chosen.has(name)) this.set(name, suited[name] ?? value);
        }
    }
}
