// What things are called in the lists and the records.
import { partName } from "./scene.js";

/** @typedef {import("./scene.js").Scene} Scene @typedef {import("./scene.js").SceneLayer} SceneLayer */

/** @param {string} kind Of a link. */
export const kindLabel = (kind) => (kind === "authored" ? "ladder or lift" : kind.replace("_", " "));

/** @type {(link: {kind: string, name: string}) => string} */
export const linkLabel = ({ kind, name }) => name || kindLabel(kind);

/** @type {(layer: SceneLayer, index: number) => string} */
export const islandLabel = (layer, index) => `Island ${index + 1}: ${layer.islands[index].size}`;

/** @type {(layer: SceneLayer, index: number) => string} */
export const placeLabel = (layer, index) => `No way ${layer.places[index].lacks}: ${layer.places[index].size}`;

/** @type {(scene: Scene, layer: SceneLayer, index: number) => string} */
export const joinLabel = (scene, layer, index) => layer.contacts[index].parts.map((part) => partName(scene, part)).join(" – ");
