// How C values lie in the memory of a 32-bit WebAssembly module.

/**
 * @template T
 * @typedef {object} Layout
 * @property {number} size
 * @property {number} alignment
 * @property {(view: DataView, at: number) => T} read
 * @property {(view: DataView, at: number, value: T) => void} write
 */

/** @type {<T>(size: number, read: Layout<T>["read"], write: Layout<T>["write"]) => Layout<T>} */
const scalar = (size, read, write) => ({ size, alignment: size, read, write });

export const u8 = scalar(1, (view, at) => view.getUint8(at), (view, at, value) => view.setUint8(at, value));
export const bool = scalar(1, (view, at) => view.getUint8(at) !== 0, (view, at, on) => view.setUint8(at, Number(on)));
/** Also a pointer or a `size_t`. */
export const u32 = scalar(4, (view, at) => view.getUint32(at, true), (view, at, value) => view.setUint32(at, value, true));
export const f32 = scalar(4, (view, at) => view.getFloat32(at, true), (view, at, value) => view.setFloat32(at, value, true));
export const f64 = scalar(8, (view, at) => view.getFloat64(at, true), (view, at, value) => view.setFloat64(at, value, true));
export const u64 = scalar(8, (view, at) => view.getBigUint64(at, true), (view, at, id) => view.setBigUint64(at, id, true));

const readOnly = () => {
    throw new TypeError("only the runtime writes this type");
};

/** @param {DataView} view @param {number} address Of a C string. */
export function textAt(view, address) {
    const bytes = new Uint8Array(view.buffer, address);
    return address === 0 ? "" : new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

export const text = scalar(4, (view, at) => textAt(view, u32.read(view, at)), readOnly);

/** @type {<T extends string>(...names: T[]) => Layout<T>} A C enum, by the names of its values. */
export const choice = (...names) => scalar(4, (view, at) => names[u32.read(view, at)], readOnly);

/**
 * @typedef {{x: number, y: number, z: number}} Vec3 Metres, in the axes of the mesh that was baked. A vector of three.js
 * or Babylon.js is one.
 */

/** @type {Layout<Vec3>} */
export const vec3 = {
    size: 24,
    alignment: 8,
    read: (view, at) => ({ x: view.getFloat64(at, true), y: view.getFloat64(at + 8, true), z: view.getFloat64(at + 16, true) }),
    write(view, at, point) {
        const { x, y, z } = point;
        if (!Number.isFinite(x) || !Number.isFinite(y) || !Number.isFinite(z)) {
            throw new TypeError(`a point needs finite numbers x, y and z, but is ${JSON.stringify(point)}`);
        }
        view.setFloat64(at, x, true);
        view.setFloat64(at + 8, y, true);
        view.setFloat64(at + 16, z, true);
    },
};

/** @type {(offset: number, alignment: number) => number} */
export const aligned = (offset, alignment) => Math.ceil(offset / alignment) * alignment;

/**
 * A C struct with these members, in order. One that is left out of a value is written as zero.
 * @template {Record<string, Layout<any>>} Members
 * @param {Members} members
 * @returns {Layout<{[Name in keyof Members]: ReturnType<Members[Name]["read"]>}>}
 */
export function struct(members) {
    let end = 0;
    const fields = Object.entries(members).map(([name, layout]) => {
        const offset = aligned(end, layout.alignment);
        end = offset + layout.size;
        return { name, layout, offset };
    });
    const alignment = Math.max(...fields.map(({ layout }) => layout.alignment)), size = aligned(end, alignment);
    return {
        size,
        alignment,
        read(view, at) {
            const value = /** @type {any} */ ({});
            for (const { name, layout, offset } of fields) value[name] = layout.read(view, at + offset);
            return value;
        },
        write(view, at, value) {
            for (let byte = 0; byte < size; ++byte) view.setUint8(at + byte, 0);
            for (const { name, layout, offset } of fields) {
                if (value[name] !== undefined) layout.write(view, at + offset, value[name]);
            }
        },
    };
}
