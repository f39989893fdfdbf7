"use strict";

/** @typedef {number[]} Vec Three numbers. */

/** @type {(a: Vec, b: Vec, share?: number) => Vec} `a` plus a share of `b`. */
const add = (a, b, share = 1) => a.map((value, axis) => value + b[axis] * share);

/** @type {(a: Vec, b: Vec) => number} */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @type {(a: Vec, b: Vec) => Vec} */
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

/** @type {(a: Vec, b: Vec) => number} */
const distance = (a, b) => Math.hypot(...add(a, b, -1));

/** @type {(numbers: Float32Array, index: number) => Vec} */
const pointAt = (numbers, index) => Array.from(numbers.subarray(3 * index, 3 * index + 3));
