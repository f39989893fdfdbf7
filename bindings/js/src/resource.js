/**
 * Something in the module's memory, which JavaScript's collector does not see: call `dispose` when you are done with it.
 * It is freed once nothing else needs it, so the order of those calls does not matter.
 */
export class Resource {
    /** @param {import("./heap.js").Heap} heap @param {number} address @param {() => void} free */
    constructor(heap, address, free) {
        /** @internal */
        this.heap = heap;
        /** @internal */
        this.address = address;
        /** @private */
        this.free = free;
        /** @private */
        this.holders = 1;
        /** @private */
        this.isDisposed = false;
    }

    dispose() {
        if (this.isDisposed) return;
        this.isDisposed = true;
        this.release();
    }

    /** @internal */
    get handle() {
        if (this.isDisposed) throw new Error(`this ${this.constructor.name} has been disposed`);
        return this.address;
    }

    /** @internal @param {import("./heap.js").Heap} heap That of the holder. */
    retain(heap = this.heap) {
        if (this.holders === 0) throw new Error(`this ${this.constructor.name} has been disposed`);
        if (heap !== this.heap) throw new Error(`this ${this.constructor.name} is from another call of init`);
        ++this.holders;
        return this;
    }

    /** @internal */
    release() {
        if (--this.holders === 0) this.free();
    }
}

/** The resource that another reads at present, and so keeps alive. */
export class Hold {
    /** @param {Resource} resource */
    constructor(resource) {
        this.resource = resource.retain();
    }

    /** @param {Resource} next @param {() => void} turnTo Makes the holder read `next`. */
    replace(next, turnTo) {
        next.retain(this.resource.heap);
        turnTo();
        this.resource.release();
        this.resource = next;
    }

    release() {
        this.resource.release();
    }
}
