// Draws meshes with WebGL 2: one program, and one call for each mesh however many regions it holds.
import { FRAGMENT_SHADER, VERTEX_SHADER } from "./shaders.js";

/**
 * @typedef {import("./mesh.js").Mesh} Mesh
 * @typedef {"picture" | "region" | "distance"} Pass
 *
 * @typedef {object} Drawable A mesh, and how it looks.
 * @property {Mesh} mesh
 * @property {"triangles" | "lines" | "dots"} shape
 * @property {number[]} colour Red, green, blue and opacity.
 * @property {boolean} [byRegion] Multiplies the colour by the region's, and lets a click find the region.
 * @property {number} [width] Of lines and dots, in pixels.
 * @property {number} [lift] Draws it this share of its distance nearer, in front of what it lies on.
 * @property {boolean} [uncut] The section leaves it whole.
 * @property {boolean} [everywhere] "Only near the camera" leaves it whole.
 * @property {boolean} [oneSided] Leaves out the triangles that face away.
 * @property {boolean} [striped]
 * @property {boolean} [onTop] Nothing hides it.
 *
 * @typedef {object} View
 * @property {import("./camera.js").Camera} camera
 * @property {number[]} plane Keeps the points where dot(plane, [x, y, z, 1]) <= 0.
 * @property {number} reach Keeps the points this near to the camera's focus.
 */

const COLOUR_COLUMNS = 2048;
export const NO_PLANE = [0, 0, 0, -1];
export const NO_LIMIT = 1e30;

export class Renderer {
    /** @param {HTMLCanvasElement} canvas */
    constructor(canvas) {
        const gl = canvas.getContext("webgl2", { alpha: false });
        if (!gl) throw new Error("This browser has no WebGL 2. Turn on its graphics acceleration, or use another.");
        this.canvas = canvas;
        this.gl = gl;
        this.program = /** @type {WebGLProgram} */ (gl.createProgram());
        this.compile(gl.VERTEX_SHADER, VERTEX_SHADER);
        this.compile(gl.FRAGMENT_SHADER, FRAGMENT_SHADER);
        gl.linkProgram(this.program);
        if (!gl.getProgramParameter(this.program, gl.LINK_STATUS)) throw new Error(String(gl.getProgramInfoLog(this.program)));
        gl.useProgram(this.program);
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
        gl.disable(gl.DITHER);
        gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
        /** @type {Map<Mesh, {array: WebGLVertexArrayObject | null, buffers: (WebGLBuffer | null)[]}>} */
        this.uploads = new Map();
        this.pickTarget = this.onePixelTarget();
    }

    /** @param {number} stage @param {string} source */
    compile(stage, source) {
        const shader = /** @type {WebGLShader} */ (this.gl.createShader(stage));
        this.gl.shaderSource(shader, source);
        this.gl.compileShader(shader);
        this.gl.attachShader(this.program, shader);
    }

    onePixelTarget() {
        const gl = this.gl, target = gl.createFramebuffer();
        gl.bindFramebuffer(gl.FRAMEBUFFER, target);
        for (const [format, attachment] of [[gl.RGBA8, gl.COLOR_ATTACHMENT0], [gl.DEPTH_COMPONENT24, gl.DEPTH_ATTACHMENT]]) {
            const storage = gl.createRenderbuffer();
            gl.bindRenderbuffer(gl.RENDERBUFFER, storage);
            gl.renderbufferStorage(gl.RENDERBUFFER, format, 1, 1);
            gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, storage);
        }
        return target;
    }

    /**
     * @param {number} count
     * @param {(region: number) => number[]} colourOf Red, green and blue, to 255.
     */
    colourRegions(count, colourOf) {
        const gl = this.gl, rows = Math.floor(count / COLOUR_COLUMNS) + 1;
        const texels = new Uint8Array(4 * COLOUR_COLUMNS * rows).fill(255);
        for (let region = 0; region < count; ++region) texels.set(colourOf(region), 4 * region);
        gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, COLOUR_COLUMNS, rows, 0, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    }

    /**
     * Uploads the mesh the first time.
     * @param {Mesh} mesh
     */
    bind(mesh) {
        const gl = this.gl, known = this.uploads.get(mesh), array = known ? known.array : gl.createVertexArray();
        gl.bindVertexArray(array);
        if (known) return;
        /** @type {(target: number, numbers: ArrayBufferView) => WebGLBuffer | null} */
        const upload = (target, numbers) => {
            const buffer = gl.createBuffer();
            gl.bindBuffer(target, buffer);
            gl.bufferData(target, numbers, gl.STATIC_DRAW);
            return buffer;
        };
        const buffers = [upload(gl.ELEMENT_ARRAY_BUFFER, mesh.indices), upload(gl.ARRAY_BUFFER, mesh.points)];
        gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
        buffers.push(upload(gl.ARRAY_BUFFER, mesh.owners));
        gl.vertexAttribIPointer(1, 1, gl.UNSIGNED_INT, 0, 0);
        gl.enableVertexAttribArray(0);
        gl.enableVertexAttribArray(1);
        this.uploads.set(mesh, { array, buffers });
    }

    /**
     * Frees the meshes that are no longer shown.
     * @param {Drawable[]} shown
     */
    keepOnly(shown) {
        for (const [mesh, { array, buffers }] of this.uploads) {
            if (shown.some((drawable) => drawable.mesh === mesh)) continue;
            buffers.forEach((buffer) => this.gl.deleteBuffer(buffer));
            this.gl.deleteVertexArray(array);
            this.uploads.delete(mesh);
        }
    }

    /**
     * @param {Drawable[]} drawables In order, with the translucent after the opaque.
     * @param {View} view
     */
    draw(drawables, view) {
        const gl = this.gl, canvas = this.canvas;
        const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.round(size * devicePixelRatio));
        if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
        gl.bindFramebuffer(gl.FRAMEBUFFER, null);
        gl.viewport(0, 0, width, height);
        gl.clearColor(0.094, 0.11, 0.141, 1);
        gl.enable(gl.BLEND);
        this.keepOnly(drawables);
        this.pass(drawables, view, "picture");
    }

    /**
     * What is seen at a place in CSS pixels: its region or -1, and its point unless nothing is there.
     * @param {Drawable[]} drawables
     * @param {View} view
     * @param {number} x
     * @param {number} y
     */
    pick(drawables, view, x, y) {
        const gl = this.gl, { clientWidth, clientHeight } = this.canvas, pixel = new Uint8Array(4);
        gl.bindFramebuffer(gl.FRAMEBUFFER, this.pickTarget);
        gl.viewport(-Math.floor(x), Math.floor(y) + 1 - clientHeight, clientWidth, clientHeight);
        gl.clearColor(0, 0, 0, 0);
        gl.disable(gl.BLEND);
        const solid = drawables.filter((each) => each.byRegion || (each.shape === "triangles" && each.colour[3] === 1));
        /** @param {Pass} pass */
        const read = (pass) => {
            this.pass(solid, view, pass);
            gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
            return new DataView(pixel.buffer);
        };
        const region = read("region").getUint32(0, true) - 1, away = read("distance").getFloat32(0, true);
        const [across, down] = [Math.floor(x) + 0.5 - clientWidth / 2, Math.floor(y) + 0.5 - clientHeight / 2];
        return { region, point: away > 0 ? view.camera.pointBehind(across / clientHeight, down / clientHeight, away) : undefined };
    }

    /** @param {string} name */
    uniform(name) {
        return this.gl.getUniformLocation(this.program, name);
    }

    /** @param {Drawable[]} drawables @param {View} view @param {Pass} pass */
    pass(drawables, view, pass) {
        const gl = this.gl;
        gl.depthMask(true);
        gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
        gl.uniformMatrix4fv(this.uniform("matrix"), false, view.camera.matrix(this.canvas.clientWidth / this.canvas.clientHeight));
        gl.uniform3fv(this.uniform("eye"), view.camera.eye());
        gl.uniform1i(this.uniform("findsRegion"), Number(pass === "region"));
        gl.uniform1i(this.uniform("findsDistance"), Number(pass === "distance"));
        for (const drawable of drawables) {
            if (drawable.mesh.indices.length > 0) this.drawOne(drawable, view, pass !== "picture");
        }
    }

    /** @param {Drawable} drawable @param {View} view @param {boolean} picking */
    drawOne(drawable, view, picking) {
        const { mesh, shape, colour, byRegion = false, width = 1, lift = 0, uncut, everywhere, oneSided, onTop } = drawable;
        const gl = this.gl;
        this.bind(mesh);
        if (onTop) gl.disable(gl.DEPTH_TEST);
        else gl.enable(gl.DEPTH_TEST);
        if (oneSided) gl.enable(gl.CULL_FACE);
        else gl.disable(gl.CULL_FACE);
        gl.depthMask(picking || colour[3] === 1);
        gl.uniform4fv(this.uniform("colour"), colour);
        gl.uniform4fv(this.uniform("plane"), uncut ? NO_PLANE : view.plane);
        gl.uniform4fv(this.uniform("ball"), [...view.camera.focus(), everywhere ? NO_LIMIT : view.reach]);
        gl.uniform1f(this.uniform("lift"), lift);
        gl.uniform1f(this.uniform("width"), width * devicePixelRatio);
        gl.uniform1i(this.uniform("byRegion"), Number(byRegion));
        gl.uniform1i(this.uniform("shaded"), Number(shape === "triangles" && !picking));
        gl.uniform1i(this.uniform("striped"), Number(drawable.striped ?? false));
        gl.uniform1i(this.uniform("circular"), Number(shape === "dots" && !picking));

        // WebGL draws lines one pixel wide, so a wider one is drawn several times, side by side.
        const copies = shape === "lines" ? width : 1;
        const mode = { triangles: gl.TRIANGLES, lines: gl.LINES, dots: gl.POINTS }[shape];
        for (let copy = 0; copy < copies * copies; ++copy) {
            const [across, up] = [copy % copies, Math.floor(copy / copies)].map((step) => 2 * step + 1 - copies);
            gl.uniform2f(this.uniform("nudge"), across / this.canvas.clientWidth, up / this.canvas.clientHeight);
            gl.drawElements(mode, mesh.indices.length, gl.UNSIGNED_INT, 0);
        }
    }
}
