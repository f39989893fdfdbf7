// The CSV that `navbake play --record` writes. Points here are in the coordinates of the input.
import { add } from "./vectors.js";

/** @typedef {{time: number, position: number[], state: string}} Sample */

const HEADER = "time,id,x,y,z,state";
const CSV_ROW = /([^,]*),("(?:[^"]|"")*"|[^,]*),([^,]*),([^,]*),([^,]*),([^,\r\n]*)\s*/y;

export class Recording {
    /**
     * Throws an error that names the cause.
     * @param {string} csv
     */
    constructor(csv) {
        if (!csv.startsWith(HEADER)) throw new Error("it is not the CSV that `navbake play --record` writes");
        /** @type {Map<string, Sample[]>} By the id of the agent. */
        this.tracks = new Map();
        this.duration = 0;
        const rows = csv.slice(HEADER.length).trim();
        CSV_ROW.lastIndex = 0;
        for (let number = 2; CSV_ROW.lastIndex < rows.length; ++number) {
            const [, time, field = "", x, y, z, state] = CSV_ROW.exec(rows) ?? [];
            const [seconds, ...position] = [time, x, y, z].map(Number);
            if (![seconds, ...position].every(Number.isFinite)) throw new Error(`row ${number} is not ${HEADER}`);
            const id = field.startsWith('"') ? field.slice(1, -1).replace(/""/g, '"') : field;
            if (!this.tracks.has(id)) this.tracks.set(id, []);
            this.tracks.get(id)?.push({ time: seconds, position, state });
            this.duration = Math.max(this.duration, seconds);
        }
        this.start = Array.from(this.tracks.values()).reduce((first, track) => Math.min(first, track[0].time), this.duration);
    }

    /**
     * The agents that exist at a time.
     * @param {number} seconds
     */
    at(seconds) {
        const time = Math.min(Math.max(seconds, this.start), this.duration);
        return Array.from(this.tracks).flatMap(([id, track]) => {
            const next = track.findIndex((sample) => sample.time >= time);
            if (next < 0 || time < track[0].time) return [];
            const before = track[Math.max(next - 1, 0)], after = track[next];
            const share = (time - before.time) / (after.time - before.time) || 0;
            return [{ id, state: after.state, position: add(before.position, add(after.position, before.position, -1), share) }];
        });
    }
}
