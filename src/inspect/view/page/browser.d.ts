// What browsers have, and the library of TypeScript 4.8 lacks.
declare var DecompressionStream: new (format: string) => TransformStream<Uint8Array, Uint8Array>;
