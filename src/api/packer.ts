// Lays messages end to end in a core's tray, so that one call into the core hashes hundreds.
import type { Core, Entry, Tray } from '../engines/engine.js';
import { isUint8Array, lengthOf, viewOf } from '../views.js';
import { hashMessage, readMessage } from './message.js';
import type { Traits, Vector, Vectors } from './traits.js';
import { BYTES_PER_UNIT, writeUtf8 } from './utf8.js';
import { refusal, refuses } from './well-formed.js';

/** Copying a longer message costs more than the call that it saves. */
const WORTH_COPYING = 2048;

/** Hashes some of a batch's messages. It runs none of the caller's code. */
export class Packer {
  readonly #facts: Traits;
  readonly #core: Core;
  readonly #entry: Entry;
  readonly #key: Uint8Array;
  readonly #results: Uint8Array;
  readonly #tray: Tray;
  readonly #longest: number;
  /** Messages whose digests are in the results. */
  #done: number;
  /** Messages in the tray, and their bytes. */
  #count = 0;
  #size = 0;

  constructor(
    facts: Traits,
    core: Core,
    entry: Entry,
    key: Uint8Array,
    results: Uint8Array,
    done: number,
  ) {
    this.#facts = facts;
    this.#core = core;
    this.#entry = entry;
    this.#key = key;
    this.#results = results;
    this.#done = done;
    this.#tray = core.tray();
    this.#longest = facts.batchesInLanes ? this.#tray.messages.size / 4 : WORTH_COPYING;
  }

  /** Takes no more messages than the tray has lengths for. */
  hash(messages: readonly unknown[]): void {
    const { vectors } = this.#facts;
    try {
      for (let i = 0; i < messages.length; ) {
        i = this.#addPlainArrays(messages, i);
        if (i === messages.length) break;
        if (typeof messages[i] === 'string') i = this.#addTexts(messages, i);
        else if (vectors) this.#addVector(vectors, messages[i++] as Vector);
        else this.#addOther(messages[i++]);
      }
      this.#flush();
    } finally {
      if (this.#size > 0) this.#tray.messages.bytes.fill(0, 0, this.#size);
    }
  }

  /** The common case, in a loop of its own. Returns the index of the first message that it leaves. */
  #addPlainArrays(messages: readonly unknown[], start: number): number {
    const { messages: region, lengths } = this.#tray;
    const longest = this.#longest;
    let count = this.#count;
    let size = this.#size;
    let i = start;
    for (; i < messages.length; i++) {
      const message = messages[i];
      if (!isUint8Array(message)) break;
      const length = lengthOf(message);
      if (length === 0 || length > longest || size + length > region.size) break;
      region.put(size, message, length);
      lengths[count++] = length;
      size += length;
    }
    this.#count = count;
    this.#size = size;
    return i;
  }

  /** Takes the string at `start`, with as many of the next as fit. Returns the index after them. */
  #addTexts(messages: readonly unknown[], start: number): number {
    let joined = messages[start] as string;
    let end = start + 1;
    if (joined.length > this.#longest) {
      this.#checkText(joined, 0);
      this.#hashAlone(joined);
      return end;
    }
    this.#makeRoom(BYTES_PER_UNIT * joined.length);
    const { bytes, size } = this.#tray.messages;
    const room = (size - this.#size) / BYTES_PER_UNIT;
    for (; end < messages.length; end++) {
      const text = messages[end];
      if (typeof text !== 'string' || joined.length + text.length > room) break;
      joined += text;
    }

    // If all is ASCII, one call to the encoder has put each string in its place. If not, encoding
    // them one by one overwrites all that it wrote.
    const ascii = end > start + 1 && writeUtf8(joined, bytes, this.#size) === joined.length;
    for (let i = start; i < end; i++) {
      const text = messages[i] as string;
      this.#close(ascii ? text.length : writeUtf8(text, bytes, this.#size));
    }
    // Only now is all that was written among what an error wipes.
    for (let i = start; i < end && !ascii; i++) this.#checkText(messages[i] as string, i - end);
    return end;
  }

  /** `offset` counts from the next message to be laid out. */
  #checkText(text: string, offset: number): void {
    if (refuses(this.#facts, text)) throw refusal(this.#facts, this.#nameOf(offset));
  }

  #nameOf(offset: number): string {
    return `messages[${this.#done + this.#count + offset}]`;
  }

  #addVector(vectors: Vectors, vector: Vector): void {
    const size = vectors.measure(this.#facts, vector);
    if (size > this.#longest) {
      this.#hashAlone(vector);
    } else {
      this.#makeRoom(size);
      this.#close(vectors.frame(this.#facts, this.#tray.messages, this.#size, vector));
    }
  }

  #addOther(message: unknown): void {
    const span =
      isUint8Array(message) && lengthOf(message) > this.#longest
        ? undefined
        : readMessage(this.#facts, message, this.#nameOf(0));
    if (span === undefined || span.length > this.#longest) {
      this.#hashAlone(message);
    } else {
      this.#makeRoom(span.length);
      this.#tray.messages.put(this.#size, viewOf(span), span.length);
      this.#close(span.length);
    }
  }

  #makeRoom(length: number): void {
    if (this.#size + length > this.#tray.messages.size) this.#flush();
  }

  #close(length: number): void {
    this.#tray.lengths[this.#count++] = length;
    this.#size += length;
  }

  #flush(): void {
    if (this.#count === 0) return;
    this.#entry.batch(this.#key, this.#count);
    this.#collect(this.#tray.digests.subarray(0, this.#count * this.#facts.outputLength));
    this.#tray.messages.bytes.fill(0, 0, this.#size);
    this.#count = 0;
    this.#size = 0;
  }

  #hashAlone(message: unknown): void {
    this.#flush();
    this.#collect(hashMessage(this.#facts, this.#core, this.#entry, this.#key, message));
  }

  #collect(digests: Uint8Array): void {
    const { outputLength } = this.#facts;
    this.#results.set(digests, this.#done * outputLength);
    this.#done += digests.length / outputLength;
    digests.fill(0);
  }
}
