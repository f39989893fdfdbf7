// Prints the download sizes, and for each OBJ the time of a path. NAME.nav in the current folder is its bake.
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

import * as navbake from "navbake";
import * as recast from "recast-navigation";
import { generateSoloNavMesh, generateTiledNavMesh } from "recast-navigation/generators";

const PAIRS = 500, ROUNDS = 9, ROOM = 4096;

/** The default agent, and the settings of Recast's demo. */
const SETTINGS = {
    cs: 0.3, ch: 0.2, walkableSlopeAngle: 45, walkableHeight: 10, walkableClimb: 4, walkableRadius: 2, maxEdgeLen: 40,
    maxSimplificationError: 1.3, minRegionArea: 8, mergeRegionArea: 20, detailSampleDist: 6, detailSampleMaxError: 1,
};

/** @param {string} name @param {string[]} files */
function printDownload(name, files) {
    const contents = files.map((file) => readFileSync(`node_modules/${file}`));
    /** @type {(size: (bytes: Buffer) => number) => number} */
    const kilobytes = (size) => Math.round(contents.reduce((sum, bytes) => sum + size(bytes), 0) / 1000);
    const plain = kilobytes((bytes) => bytes.length), packed = kilobytes((bytes) => gzipSync(bytes, { level: 9 }).length);
    console.log(`| ${name} | ${plain} | ${packed} |`);
}

/** @param {string} file */
function bakeWithRecast(file) {
    const positions = [], indices = [];
    for (const line of readFileSync(file, "utf8").split("\n")) {
        const [key, ...words] = line.trim().split(/\s+/), numbers = words.map((word) => parseFloat(word));
        if (key === "v") positions.push(...numbers.slice(0, 3));
        for (let i = 2; key === "f" && i < numbers.length; ++i) indices.push(numbers[0] - 1, numbers[i - 1] - 1, numbers[i] - 1);
    }
    const solo = generateSoloNavMesh(positions, indices, SETTINGS);
    return solo.success ? solo.navMesh : generateTiledNavMesh(positions, indices, { ...SETTINGS, tileSize: 256 }).navMesh;
}

/**
 * Microseconds a pair, for each function: the best of several rounds, which take turns.
 * @param {navbake.Vec3[][]} pairs @param {((from: navbake.Vec3, to: navbake.Vec3) => unknown)[]} finders
 */
function time(pairs, finders) {
    const best = finders.map(() => Infinity);
    for (let round = 0; round < ROUNDS; ++round) {
        finders.forEach((find, i) => {
            const start = performance.now();
            for (const [from, to] of pairs) find(from, to);
            best[i] = Math.min(best[i], ((performance.now() - start) * 1000) / pairs.length);
        });
    }
    return best;
}

function printDownloads() {
    console.log("| Download | kB | kB with gzip |\n|---|---|---|");
    const files = readdirSync("node_modules/navbake/src").map((file) => `navbake/src/${file}`);
    printDownload("navbake", files.filter((file) => !/(live|overlay|world|crowd|formation)\./.test(file)));
    printDownload("navbake/live", files.filter((file) => !file.endsWith("queries.wasm")));
    const [core, wasm] = ["@recast-navigation/core/dist/index.mjs", "@recast-navigation/wasm/dist/recast-navigation.wasm"];
    printDownload("recast-navigation, as it loads by default", [core, `${wasm}-compat.js`]);
    printDownload("recast-navigation, with a separate .wasm", [core, `${wasm}.js`, `${wasm}.wasm`]);
}

async function printTimes() {
    await recast.init();
    const runtime = await navbake.init();
    console.log("\n| Level | navbake, µs | recast-navigation, µs | As fast |\n|---|---|---|---|");
    for (const file of process.argv.slice(2)) {
        const name = basename(file, ".obj");
        const ours = new navbake.Query(runtime.open(readFileSync(`${name}.nav`)).layer(), { room: ROOM });
        const theirs = new recast.NavMeshQuery(bakeWithRecast(file), { maxNodes: 65535 });
        /** @type {(from: navbake.Vec3, to: navbake.Vec3) => {path: navbake.Vec3[]}} */
        const theirPath = (from, to) => theirs.computePath(from, to, { maxPathPolys: ROOM, maxStraightPathPoints: ROOM });

        recast.setRandomSeed(1);
        const pairs = [];
        for (let tries = 0; pairs.length < PAIRS && tries < 100 * PAIRS; ++tries) {
            const [from, to] = [0, 1].map(() => theirs.findRandomPoint().randomPoint), end = theirPath(from, to).path.at(-1);
            const arrives = end !== undefined && Math.hypot(end.x - to.x, end.z - to.z) < 0.1;
            if (arrives && ours.findPath(from, to).status === "ok") pairs.push([from, to]);
        }
        const [our, their] = time(pairs, [(from, to) => ours.findPath(from, to), theirPath]);
        console.log(`| ${name} | ${our.toFixed(1)} | ${their.toFixed(1)} | ${(their / our).toFixed(2)} |`);
    }
}

printDownloads();
printTimes();
