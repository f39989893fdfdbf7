// Must pass the type check, which also fails if a line that expects an error has none.
import { Crowd, init, Query, World, type Path, type Vec3 } from "navbake/live";

const blob = (await init()).open(new Uint8Array());
const query = new Query(blob.layer("walk"));
const origin: Vec3 = { x: 0, y: 0, z: 0 };
const path: Path = query.findPath(origin, origin, { smooth: true });
const fraction: number | undefined = query.raycast(origin, path.points[0])?.fraction;
const id: bigint = new World(query.layer).addPart(blob, { position: origin });
const hasArrived: boolean = new Crowd(query.layer).view(id)?.state === "arrived";
console.log(fraction, hasArrived);

// @ts-expect-error: a point is an object.
query.findPath([0, 0, 0], origin);
// @ts-expect-error: there is no such status.
console.log(path.status === "failed");
// @ts-expect-error: there is no such kind.
console.log(query.layer.kind === "swim");
