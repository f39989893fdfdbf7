// A few agents walk to wherever the floor is clicked. The package's README says how to run it.
import { Crowd, init, Query } from "navbake/live";
import * as THREE from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

async function load() {
    const navbake = await init();
    const blob = navbake.open(await (await fetch("level.nav")).arrayBuffer());
    return { layer: blob.layer(), level: (await new GLTFLoader().loadAsync("level.glb")).scene };
}

function play({ layer, level }) {
    const query = new Query(layer);
    const crowd = new Crowd(layer);

    const line = new THREE.Line(new THREE.BufferGeometry(), new THREE.LineBasicMaterial({ depthTest: false }));
    const scene = new THREE.Scene().add(level, line, new THREE.HemisphereLight("white", "black", 2));

    const bounds = new THREE.Box3().setFromObject(level);
    const centre = bounds.getCenter(new THREE.Vector3()).setY(bounds.min.y), size = bounds.max.distanceTo(bounds.min);
    const camera = new THREE.PerspectiveCamera(45, innerWidth / innerHeight, size / 100, size * 3);
    camera.position.set(0, 0.7 * size, 0.6 * size).add(centre);
    camera.lookAt(centre);

    const { radius, height } = layer.agent;
    const body = new THREE.CapsuleGeometry(radius, height - 2 * radius).translate(0, height / 2, 0);
    const agents = [1, 2, 3, 4, 5].map((seed) => ({
        id: crowd.add(query.randomPoint(query.nearest(centre, size), 12, seed), { crossesLinks: true }),
        mesh: new THREE.Mesh(body, new THREE.MeshLambertMaterial({ color: "orange" })),
    }));
    scene.add(...agents.map(({ mesh }) => mesh));

    let message = "Click the floor";
    addEventListener("click", ({ clientX, clientY }) => {
        const ray = new THREE.Raycaster();
        ray.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
        const hit = ray.intersectObject(level).find(({ object }) => object.isMesh);
        if (!hit) return;
        // The vectors of three.js go in as they are, and points come out as three.js takes them.
        const path = query.findPath(agents[0].mesh.position, hit.point);
        line.geometry.dispose();
        line.geometry = new THREE.BufferGeometry().setFromPoints(path.points);
        message = `${path.status}, ${path.length.toFixed(1)} m`;
        for (const { id } of agents) crowd.setTarget(id, hit.point);
    });

    const renderer = new THREE.WebGLRenderer({ antialias: true });
    renderer.setSize(innerWidth, innerHeight);
    document.body.append(renderer.domElement);
    let before = performance.now();
    renderer.setAnimationLoop((now) => {
        crowd.step(THREE.MathUtils.clamp((now - before) / 1000, 0, 0.1));
        before = now;
        const views = agents.map(({ id }) => crowd.view(id));
        agents.forEach(({ mesh }, i) => mesh.position.copy(views[i].position));
        const arrived = views.filter(({ state }) => state === "arrived").length;
        document.getElementById("status").textContent = `${message}; ${arrived} arrived`;
        renderer.render(scene, camera);
    });
}

load().then(play);
