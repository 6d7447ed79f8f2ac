/** Memory that a core reads its arguments from. */
export class Region {
  readonly bytes: Uint8Array;
  readonly size: number;
  readonly #words: DataView;

  constructor(buffer: ArrayBuffer, offset: number, size: number) {
    this.bytes = new Uint8Array(buffer, offset, size);
    this.size = size;
    this.#words = new DataView(buffer, offset, size);
  }

  /** Copies in all of `source`, which has `length` bytes. */
  put(at: number, source: Uint8Array, length: number): void {
    if (length > 16) {
      // Looking `set` up on the array would cost V8 half as much again.
      Uint8Array.prototype.set.call(this.bytes, source, at);
      return;
    }
    // For so few, this beats `set`. A turn of a loop costs V8 as much as four of these bytes.
    const words = this.#words;
    if (length < 8) {
      for (let i = 0; i < length; i++) words.setUint8(at + i, source[i]);
      return;
    }
    for (let done = 0; done < length; done += 8) {
      // The last eight may overlap the first.
      const i = Math.min(done, length - 8);
      const low = source[i] | (source[i + 1] << 8) | (source[i + 2] << 16) | (source[i + 3] << 24);
      const high =
        source[i + 4] | (source[i + 5] << 8) | (source[i + 6] << 16) | (source[i + 7] << 24);
      words.setInt32(at + i, low, true);
      words.setInt32(at + i + 4, high, true);
    }
  }
}
