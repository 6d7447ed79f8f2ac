// Drives one algorithm in a Wasm instance. Each call here is one of the C API: see wasm/entry.cc.
// Keys, states and messages are copied into fixed places in its memory and wiped before the call
// returns, so the memory never grows and keeps no secret.
import { isUint8Array, lengthOf } from '../encoding/bytes.js';
import { matchesTag } from '../encoding/digest.js';
import { BYTES_PER_UNIT, writeAscii } from '../encoding/utf8.js';
import {
  type Declaration,
  type Driver,
  isRaw,
  type Key,
  type Nonce,
  type Secret,
} from './contract.js';
import { batchOn } from './packing.js';
import { forEachPiece } from './pieces.js';
import {
  putData,
  putMessage,
  putText,
  Request,
  sizeOf,
  sizeOfData,
  slotIn,
  WINDOW_SIZE,
} from './slot.js';

/** A brwhash_status, which is 0 for success. */
type Status = number;

/** Those of every module. */
export interface CommonExports {
  readonly memory: { readonly buffer: ArrayBuffer };
  slot(): number;
  wipe(address: number, size: number): void;
  find(): number;
}

/**
 * `id` is the address of a brwhash_algorithm, which `find` gives. The slot's request tells of the key
 * and of a whole message.
 */
export interface Exports extends CommonExports {
  state(): number;
  explain(status: Status): number;
  holdsReplacement(at: number, length: number): number;
  preparedSize(id: number): number;
  bulkSize(id: number): number;
  hash(id: number): Status;
  batch(id: number, count: number): Status;
  prepare(id: number): Status;
  start(id: number): Status;
  stateSize(id: number): number;
  update(id: number, length: number): Status;
  next(id: number): Status;
  finish(id: number, spareBits: number): Status;
}

/** Small enough to stay in the first-level cache from the copy to the hashing. */
const CACHED = 16 * 1024;

export function find(name: string, wasm: CommonExports): number {
  const { window } = slotIn(wasm.memory.buffer, wasm.slot(), WINDOW_SIZE, 0);
  writeAscii(`${name}\0`, window, 0);
  const id = wasm.find();
  window.fill(0, 0, name.length);
  if (id === 0) throw new Error(`${name}: missing from its module`);
  return id;
}

export function wasmDriver(declaration: Declaration, wasm: Exports): Driver {
  const { hash: hashWindow, update: updateWindow, stateSize, wipe } = wasm;
  const id = find(declaration.name, wasm);
  const memory = new Uint8Array(wasm.memory.buffer);
  const room = wasm.bulkSize(id) > CACHED ? WINDOW_SIZE : CACHED;
  const slot = slotIn(
    memory.buffer,
    wasm.slot(),
    room,
    declaration.outputLength,
    (at, length) => wasm.holdsReplacement(at, length) !== 0,
  );
  const { request, digest } = slot;
  const windowAt = slot.window.byteOffset;
  const stateAt = wasm.state();
  // Making either anew costs more than hashing a short message: a view of the state's place, and the
  // wiped array of a state that has finished.
  let place = memory;
  let spare: Uint8Array | undefined;

  function check(status: Status): void {
    if (status !== 0) throw errorOf(status);
  }

  function errorOf(status: Status): RangeError {
    const start = wasm.explain(status);
    const words = memory.subarray(start, memory.indexOf(0, start));
    return new RangeError(`${declaration.name}: ${String.fromCharCode(...words)}`);
  }

  function putKey(key: Key, nonce: Nonce): void {
    if (nonce !== undefined) slot.putNonce(nonce);
    const raw = isRaw(key);
    request[Request.IsPrepared] = raw ? 0 : 1;
    slot.putKey(raw ? key : key.bytes);
  }

  /** Leaves the digest in the slot. */
  function hashInSlot(key: Key, nonce: Nonce, message: unknown): void {
    // The common case comes first: a Uint8Array that is neither empty nor detached.
    let length = isUint8Array(message) ? lengthOf(message) : 0;
    if (length > 0 && length <= room) {
      slot.putBytes(message as Uint8Array, length, 0);
    } else if (typeof message === 'string' && BYTES_PER_UNIT * message.length <= room) {
      length = putText(declaration, slot, message, 0);
    } else if (sizeOf(declaration, message) <= room) {
      length = putMessage(declaration, slot, message, 0);
    } else {
      hashLong(key, nonce, declaration.frames ? (message as unknown[]) : [message]);
      return;
    }
    request[Request.MessageLength] = length;
    putKey(key, nonce);
    check(hashWindow(id));
  }

  function hashLong(key: Key, nonce: Nonce, parts: readonly unknown[]): void {
    putKey(key, nonce);
    check(wasm.start(id));
    for (let i = 0; i < parts.length; i++) {
      if (i > 0) check(wasm.next(id));
      update(parts[i]);
    }
    check(wasm.finish(id, 0));
  }

  /** Adds data to the state in the module's memory. An error wipes that. */
  function update(data: unknown): void {
    let size = 0;
    try {
      size = sizeOfData(declaration, data);
      if (size <= room) updateWhole(data);
      else forEachPiece(declaration, data, room, Math.floor(room / BYTES_PER_UNIT), updateWhole);
    } catch (error) {
      wipe(stateAt, stateSize(id));
      throw error;
    } finally {
      wipe(windowAt, Math.min(size, room));
    }
  }

  function updateWhole(data: unknown): void {
    check(updateWindow(id, putData(declaration, slot, data, 0)));
  }

  /** Takes bytes from the state's place, and wipes that. They go in `old` if it has their size. */
  function moveOut(size: number, old?: Uint8Array): Uint8Array {
    const target = old?.length === size ? old : new Uint8Array(size);
    if (place.length !== size) place = memory.subarray(stateAt, stateAt + size);
    target.set(place);
    wipe(stateAt, size);
    return target;
  }

  function moveBack(state: Secret): void {
    const old = state.bytes;
    state.bytes = moveOut(stateSize(id), old);
    if (state.bytes !== old) old.fill(0);
  }

  return {
    hash(key, nonce, message, output) {
      hashInSlot(key, nonce, message);
      return slot.take(output);
    },

    verify(key, nonce, message, tag, encoding) {
      hashInSlot(key, nonce, message);
      return matchesTag(digest, tag, encoding);
    },

    batch: batchOn(
      declaration,
      slot,
      (key, count) => {
        putKey(key, undefined);
        check(wasm.batch(id, count));
      },
      (key, message) => hashInSlot(key, undefined, message),
    ),

    prepare(key) {
      putKey(key, undefined);
      check(wasm.prepare(id));
      return { bytes: moveOut(wasm.preparedSize(id)) };
    },

    start(key, nonce) {
      putKey(key, nonce);
      check(wasm.start(id));
      const old = spare;
      spare = undefined;
      return { bytes: moveOut(stateSize(id), old) };
    },

    // The module works on a copy, so the state stays as it was if a piece is refused.
    update(state, data) {
      memory.set(state.bytes, stateAt);
      update(data);
      moveBack(state);
    },

    next(state) {
      memory.set(state.bytes, stateAt);
      const status = wasm.next(id);
      moveBack(state);
      check(status);
    },

    finish({ bytes }, spareBits) {
      memory.set(bytes, stateAt);
      spare = bytes.fill(0);
      check(wasm.finish(id, spareBits));
      return digest;
    },
  };
}
