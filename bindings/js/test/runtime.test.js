import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import * as small from "navbake";
import { Crowd, Formation, init, Overlay, Query, World } from "navbake/live";

const { NAVBAKE_BLOBS, NAVBAKE_PROGRAM } = process.env;
let navbake;
const open = (name) => navbake.open(readFileSync(join(NAVBAKE_BLOBS, name)));
const at = (x, y, z) => ({ x, y, z });
const numbers = ({ x, y, z }) => [x, y, z];
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

/** Open points all over a layer. */
function placesIn(query, count) {
    const { lo, hi } = query.layer.bounds;
    const share = (i, step) => (i * step) % 1;
    return Array.from({ length: count }, (_, i) => query.nearest(at(
        lo.x + (hi.x - lo.x) * share(i, 0.819), lo.y + (hi.y - lo.y) * share(i, 0.671), lo.z + (hi.z - lo.z) * share(i, 0.549),
    ), 1e4)).filter(Boolean);
}

/** A straight stretch of the sample level's yard, with room beside it. */
const [from, middle, to] = [at(4, 0, 0), at(10, 0, 0), at(16, 0, 0)];

const crateAt = ({ x, y, z }) => ({ lo: at(x - 0.5, y - 0.5, z - 0.5), hi: at(x + 0.5, y + 1.5, z + 0.5) });

// Tests run in order.
test("the module loads", async () => assert.ok((navbake = await init())));

test("paths and their links are those of the command line, bit for bit", async () => {
    const queries = await small.init();
    let links = 0;
    for (const name of readdirSync(NAVBAKE_BLOBS)) {
        for (const layer of queries.open(readFileSync(join(NAVBAKE_BLOBS, name))).layers) {
            const query = new Query(layer), places = placesIn(query, 60);
            const pairs = places.slice(1).map((goal, i) => [places[i], goal]);
            writeFileSync("pairs.txt", pairs.map((pair) => `${pair.flatMap(numbers).join(" ")}\n`).join(""));
            const flags = ["path", join(NAVBAKE_BLOBS, name), "--layer", layer.name, "--queries", "pairs.txt"];
            const answers = execFileSync(NAVBAKE_PROGRAM, flags, { encoding: "utf8" }).trim().split("\n").map((l) => JSON.parse(l));
            assert.ok(answers.some((answer) => answer.status === "ok"), name);
            pairs.forEach((pair, i) => {
                const path = query.findPath(...pair);
                assert.equal(path.status, answers[i].status);
                assert.deepEqual(path.points.map(numbers), answers[i].points);
                assert.deepEqual(
                    path.links.map((link) => [link.kind, link.name, numbers(link.from), numbers(link.to)]),
                    answers[i].links.map((link) => [link.kind, link.name ?? "", link.from, link.to]));
                links += path.links.length;
            });
        }
    }
    assert.ok(links > 0);
});

test("a blob describes itself, and a sliced search ends as a whole one does", () => {
    const blob = open("level.nav"), query = new Query(blob.layer("walk")), places = placesIn(query, 30);
    assert.deepEqual(blob.layers.map((layer) => layer.kind), ["walk", "graph"]);
    assert.deepEqual([blob.up, query.layer.agent.radius, query.layer.areas[0].name], ["y", 0.6, "default"]);
    for (const goal of places) {
        query.beginPath(places[0], goal, { smooth: true });
        let path;
        do path = query.continuePath(2); while (path.status === "searching");
        assert.deepEqual(path, query.findPath(places[0], goal, { smooth: true }));
    }
});

test("bad input throws and names the cause", async () => {
    const bytes = readFileSync(join(NAVBAKE_BLOBS, "level.nav")), blob = navbake.open(bytes), query = new Query(blob.layer());
    assert.throws(() => navbake.open(bytes.subarray(0, 999)), /cut short/);
    assert.throws(() => navbake.open(new ArrayBuffer(0)), /not a navbake blob/);
    assert.throws(() => blob.layer("swim"), /the blob has walk, graph/);
    assert.throws(() => query.findPath([1, 2, 3], at(0, 0, 0)), /a point needs finite numbers/);
    assert.throws(() => query.setVolumeOpen("no such door", false), /no volume 'no such door'/);
    assert.throws(() => new World(blob.layer()).addPart(open("station.nav")), /layer/);
    const other = (await small.init()).open(bytes).layer();
    assert.throws(() => new Crowd(other), /need the init of "navbake\/live"/);
    assert.throws(() => query.use(other), /another call of init/);
    query.dispose();
    assert.throws(() => query.nearest(at(0, 0, 0)), /disposed/);
});

test("an overlay bends a path, a closed area ends it, and what is disposed lasts while it is needed", () => {
    const blob = open("level.nav"), query = new Query(blob.layer());
    const overlay = new Overlay(blob.layer(), { obstacles: [crateAt(middle)] });
    query.use(overlay.layer);
    overlay.dispose();
    blob.dispose();
    open("station.nav").dispose();
    assert.ok(query.findPath(from, to).length > 12.01);
    assert.ok(query.nearestWall(from, 20).distance < 6);
    assert.ok(query.raycast(from, to).fraction < 0.5);
    assert.ok(apart(query.moveAlongSurface(from, to), from) > 2);
    assert.ok(query.reachable(from, query.randomPoint(from, 5, 7)));
    assert.ok(Math.abs(query.floorHeight(from) - from.y) < 1e-6);
    query.setAreaCost(query.areaAt(to), Infinity);
    assert.notEqual(query.findPath(from, to).status, "ok");
    query.resetFilter();
    assert.equal(query.findPath(from, to).status, "ok");
});

test("parts join in a world, and come apart", () => {
    const tube = open("tube.nav"), world = new World(tube.layer());
    const ids = [0, 1, 2].map((i) => world.addPart(tube, { position: at(0, 0, 16 * i) }));
    tube.dispose();
    const lengthNow = () => {
        while (!world.update(3));
        const snapshot = world.snapshot(), query = new Query(snapshot.layer);
        const { length } = query.findPath(at(0, 0, 0), at(0, 0, 32));
        [snapshot, query].forEach((resource) => resource.dispose());
        return length;
    };
    assert.ok(Math.abs(lengthNow() - 32) < 0.01);
    const plug = world.addCylinder(at(0, -1, 16), at(0, 1, 16), 0.5);
    assert.ok(lengthNow() > 32.05);
    assert.ok(world.remove(plug) && !world.remove(plug));
    world.move(ids[1], { position: at(0, 0, 16), quaternion: { x: 0, y: Math.SQRT1_2, z: 0, w: Math.SQRT1_2 } });
    assert.ok(lengthNow() > 33);
});

test("an agent walks round an obstacle of a world, and a formation arrives", () => {
    const blob = open("level.nav"), world = new World(blob.layer());
    world.addPart(blob);
    world.update();
    const crowd = new Crowd(world.snapshot()), agent = crowd.add(from, { speed: 2 });
    crowd.setTarget(agent, to);
    world.addBox(crateAt(middle));
    world.update();
    crowd.use(world.snapshot());
    for (let step = 0; step < 600; ++step) {
        crowd.step(0.05);
        assert.ok(apart(crowd.view(agent).position, middle) > 1);
    }
    assert.equal(crowd.view(agent).state, "arrived");
    assert.equal(crowd.add(at(1e5, 0, 0)), undefined);

    const members = [agent, crowd.add(at(to.x + 1.5, to.y, to.z))];
    const formation = new Formation(crowd, members, { target: from, columns: 2, spacing: 1.5 });
    for (let step = 0; step < 900; ++step) {
        formation.update(0.05);
        crowd.step(0.05);
    }
    assert.equal(formation.state, "arrived");
    assert.ok(apart(crowd.view(agent).position, from) < 2);
});

test("memory stays level when everything is disposed", async () => {
    const own = await init(), bytes = readFileSync(join(NAVBAKE_BLOBS, "level.nav"));
    const round = () => {
        const blob = own.open(bytes), world = new World(blob.layer());
        world.addPart(blob);
        world.update();
        const snapshot = world.snapshot();
        [blob, world, snapshot, new Query(snapshot.layer), new Crowd(snapshot)].forEach((resource) => resource.dispose());
        return own.heap.memory.buffer.byteLength;
    };
    const sizes = Array.from({ length: 30 }, round);
    assert.equal(sizes[29], sizes[4]);
});
