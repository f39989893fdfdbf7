/** @typedef {number[]} Vec Three numbers. */

/** @type {(a: Vec, b: Vec, share?: number) => Vec} `a` plus a share of `b`. */
export const add = (a, b, share = 1) => a.map((value, axis) => value + b[axis] * share);

/** @type {(a: Vec, b: Vec) => number} */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec) => Vec} */
export const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec, b: Vec) => number} */
export const distance = (a, b) => Math.hypot(...add(a, b, -1));

/** @type {(numbers: Float32Array, index: number) => Vec} */
export const pointAt = (numbers, index) => Array.from(numbers.subarray(3 * index, 3 * index + 3));

/** @type {(a: Vec, b: Vec) => Vec} */
export const middle = (a, b) => add(a, add(b, a, -1), 0.5);

/**
 * Numbers joined by commas. Undefined unless there are so many, and all are finite.
 * @param {string} list @param {number} count
 */
export function parseNumbers(list, count) {
    const numbers = list.trim().split(/\s*,\s*|\s+/).map((word) => (word === "" ? NaN : Number(word)));
    return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}

/** @type {(numbers: number[]) => string} To a thousandth. */
export const numbersText = (numbers) => numbers.map((value) => Number(value.toFixed(3))).join(",");
