// Drives one algorithm in a Wasm instance. Keys, states and messages are copied into fixed places
// in its memory and wiped before the call returns, so the memory never grows and keeps no secret.
import { isAttached, isUint8Array, lengthOf, type Span, spanOf, viewOf } from '../views.js';
import { type Core, type Entry, type Listing, type Tray, tooLong } from './engine.js';
import { Region } from './region.js';

/** See wasm/entry.cc. `id` is an algorithm's index in the module. */
export interface Exports {
  readonly memory: WebAssembly.Memory;
  name_address(id: number): number;
  prepared_size(id: number): number;
  key_address(): number;
  state_address(): number;
  digest_address(): number;
  window_address(): number;
  window_size(): number;
  lengths_address(): number;
  batch_count(): number;
  hash(id: number, length: number): void;
  hash_prepared(id: number, length: number): void;
  batch(id: number, count: number): void;
  batch_prepared(id: number, count: number): void;
  prepare(id: number): void;
  start(id: number): void;
  start_prepared(id: number): void;
  update(id: number, length: number): number;
  next(id: number): number;
  finish(id: number): void;
  finish_bits(id: number, spareBits: number): void;
  state_size(id: number): number;
  wipe(address: number, size: number): void;
}

function findAlgorithm(wasm: Exports, memory: Uint8Array, name: string): number {
  for (let id = 0; wasm.name_address(id) !== 0; id++) {
    const start = wasm.name_address(id);
    if (String.fromCharCode(...memory.subarray(start, memory.indexOf(0, start))) === name)
      return id;
  }
  throw new Error(`${name}: missing from its Wasm module`);
}

/** The language's own `set`: V8 calls it faster than one that it looks up, and it is no caller's. */
function put(target: Uint8Array, source: Uint8Array, at: number): void {
  Uint8Array.prototype.set.call(target, source, at);
}

export function wasmCore({ name, outputLength }: Listing, wasm: Exports): Core {
  const memory = new Uint8Array(wasm.memory.buffer);
  const id = findAlgorithm(wasm, memory, name);
  const keyAt = wasm.key_address();
  const stateAt = wasm.state_address();
  const digestAt = wasm.digest_address();
  const windowAt = wasm.window_address();
  const windowSize = wasm.window_size();
  const window = new Region(memory.buffer, windowAt, windowSize);
  const digest = memory.subarray(digestAt, digestAt + outputLength);
  const digestWords = new Int32Array(memory.buffer, digestAt, outputLength / 4);
  const { update, wipe, state_size: stateSize } = wasm;

  /** Adds data to the state in memory. False if the message would be too long. */
  function stream(data: Uint8Array): boolean {
    const length = lengthOf(data);
    let accepted = 1;
    if (length <= windowSize) {
      window.put(0, data, length);
      accepted = update(id, length);
    } else {
      const span = spanOf(data) as Span;
      for (let start = 0; start < length && accepted; start += windowSize) {
        const end = Math.min(start + windowSize, length);
        window.bytes.set(viewOf(span, start, end));
        accepted = update(id, end - start);
      }
    }
    wipe(windowAt, Math.min(length, windowSize));
    return accepted !== 0;
  }

  /** Moves bytes out of the state's place in memory, into `old` if that has the right size. */
  function moveOut(size: number, old?: Uint8Array): Uint8Array {
    const target = old?.length === size ? old : new Uint8Array(size);
    target.set(memory.subarray(stateAt, stateAt + size));
    if (target !== old) old?.fill(0);
    wipe(stateAt, size);
    return target;
  }

  function moveIn(state: Uint8Array): void {
    memory.set(state, stateAt);
    state.fill(0);
  }

  function entry(hash: Exports['hash'], batch: Exports['batch'], start: Exports['start']): Entry {
    return {
      hash(key, message) {
        memory.set(key, keyAt);
        start(id);
        stream(message);
        wasm.finish(id);
      },
      hashPlaced(key, length) {
        put(memory, key, keyAt);
        hash(id, length);
      },
      hashInto: () => undefined,
      hashToBytes(key, message, output) {
        if (!isUint8Array(message)) return undefined;
        const length = lengthOf(message);
        if (length > windowSize || (length === 0 && !isAttached(message))) return undefined;
        put(memory, message, windowAt);
        put(memory, key, keyAt);
        hash(id, length);
        // A new array takes its contents for almost nothing.
        const bytes = output ?? new Uint8Array(digest);
        if (output !== undefined) put(output, digest, 0);
        for (let i = 0, words = digestWords; i < words.length; i += 2) words[i] = words[i + 1] = 0;
        return bytes;
      },
      batch(key, count) {
        memory.set(key, keyAt);
        batch(id, count);
      },
      start(key) {
        memory.set(key, keyAt);
        start(id);
        return moveOut(stateSize(id));
      },
    };
  }

  const tray: Tray = {
    messages: window,
    lengths: new Uint32Array(memory.buffer, wasm.lengths_address(), wasm.batch_count()),
    digests: memory.subarray(digestAt, digestAt + wasm.batch_count() * outputLength),
  };

  return {
    window,
    tray: () => tray,
    digest,
    rawKey: entry(wasm.hash, wasm.batch, wasm.start),
    preparedKey: entry(wasm.hash_prepared, wasm.batch_prepared, wasm.start_prepared),
    prepare(key) {
      memory.set(key, keyAt);
      wasm.prepare(id);
      return moveOut(wasm.prepared_size(id));
    },
    update(state, data) {
      memory.set(state, stateAt);
      if (stream(data)) return moveOut(stateSize(id), state);
      wipe(stateAt, stateSize(id));
      throw tooLong(name);
    },
    next(state) {
      memory.set(state, stateAt);
      const accepted = wasm.next(id);
      moveOut(state.length, state);
      return accepted !== 0;
    },
    finish(state) {
      moveIn(state);
      wasm.finish(id);
    },
    finishBits(state, spareBits) {
      moveIn(state);
      wasm.finish_bits(id, spareBits);
    },
  };
}
