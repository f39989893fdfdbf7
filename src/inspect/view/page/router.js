// Asks the runtime for paths. Points here are in the coordinates of the input.
import { textAt, u32 } from "../../../../bindings/js/src/layout.js";
import { Overlay } from "../../../../bindings/js/src/overlay.js";
import { Query } from "../../../../bindings/js/src/query.js";
import { Runtime } from "../../../../bindings/js/src/runtime.js";
import { box } from "../../../../bindings/js/src/structs.js";

/**
 * @typedef {import("./vectors.js").Vec} Vec
 *
 * @typedef {object} Question
 * @property {Vec} [from]
 * @property {Vec} [to]
 * @property {Set<string>} closed The names of volumes and links.
 * @property {Vec[][]} obstacles The lowest and the highest corner of each.
 *
 * @typedef {object} Answer
 * @property {string} status
 * @property {number} length
 * @property {Vec[]} points
 * @property {{kind: string, name: string, from: Vec, to: Vec}[]} links
 * @property {{cause: string, message: string, place: Vec}} [why] As `navbake path --explain` gives it.
 */

/** @type {(point: Vec) => {x: number, y: number, z: number}} */
const asObject = ([x, y, z]) => ({ x, y, z });
/** @type {(point: {x: number, y: number, z: number}) => Vec} */
const asList = ({ x, y, z }) => [x, y, z];

export class Router {
    /**
     * Undefined if the page has no runtime.
     * @param {import("./scene.js").Scene} scene
     */
    static async load(scene) {
        if (scene.runtime.length === 0) return undefined;
        const { instance } = await WebAssembly.instantiate(scene.runtime);
        return new Router(new Runtime(instance).open(scene.blob));
    }

    /** @param {import("../../../../bindings/js/src/blob.js").NavBlob} blob */
    constructor(blob) {
        this.blob = blob;
    }

    /**
     * What can be closed in a layer, each name once, with the boxes of its volumes.
     * @param {string} layerName
     */
    doors(layerName) {
        const { volumes, links } = this.blob.layer(layerName);
        /** @type {Map<string, Vec[][]>} */
        const doors = new Map([...volumes.map(({ name }) => name), ...links].map((name) => [name, []]));
        for (const { name, bounds } of volumes) doors.get(name)?.push([asList(bounds.lo), asList(bounds.hi)]);
        return doors;
    }

    /**
     * Undefined until the question has both ends.
     * @param {string} layerName @param {number} regionCount @param {Question} question @returns {Answer | undefined}
     */
    answer(layerName, regionCount, { from, to, closed, obstacles }) {
        if (!from || !to) return undefined;
        const layer = this.blob.layer(layerName), boxes = obstacles.map(([lo, hi]) => ({ lo: asObject(lo), hi: asObject(hi) }));
        const overlay = boxes.length > 0 ? new Overlay(layer, { obstacles: boxes }) : undefined;
        const query = new Query(overlay?.layer ?? layer, { room: 2 * regionCount + 4096 });
        for (const name of closed) {
            if (layer.volumes.some((volume) => volume.name === name)) query.setVolumeOpen(name, false);
            if (layer.links.includes(name)) query.setLinkOpen(name, false);
        }
        const { status, length, points, links } = query.findPath(asObject(from), asObject(to));
        query.dispose();
        overlay?.dispose();
        return {
            status,
            length,
            points: points.map(asList),
            links: links.map((link) => ({ ...link, from: asList(link.from), to: asList(link.to) })),
            why: status === "ok" ? undefined : this.explain(layer.address, [...closed], boxes, from, to),
        };
    }

    /**
     * @param {number} layer @param {string[]} closed
     * @param {import("../../../../bindings/js/src/blob.js").Box[]} boxes @param {Vec} from @param {Vec} to
     */
    explain(layer, closed, boxes, from, to) {
        const { heap, handle } = this.blob;
        return heap.withArray(box, boxes, (obstacles) => heap.withArray(u32, closed.map((name) => heap.name(name)), (names) => {
            const ends = [from, to].map((end) => heap.point(asObject(end)));
            const why = heap.c.navbake_explain(handle, layer, names, closed.length, obstacles, boxes.length, ...ends);
            return JSON.parse(textAt(heap.view, why));
        }));
    }
}
