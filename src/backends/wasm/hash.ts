// The driver of a hash in a Wasm instance. Each export is one call of the C API: see wasm/hash.cc.
// Keys, states and messages are copied into fixed places in its memory and wiped before the call
// returns, so the memory never grows and keeps no secret.
import { isUint8Array, lengthOf } from '../../encoding/bytes.js';
import { matchesTag } from '../../encoding/digest.js';
import { BYTES_PER_UNIT } from '../../encoding/utf8.js';
import {
  type HashDeclaration,
  type HashDriver,
  isRaw,
  type Key,
  type Nonce,
  type Secret,
} from '../contract.js';
import { createBatch } from '../slot/batch.js';
import { putData, putMessage, putText, sizeOf, sizeOfData } from '../slot/message.js';
import { forEachPiece } from '../slot/pieces.js';
import { Request, slotIn, WINDOW_SIZE } from '../slot/slot.js';
import { type CommonExports, find, type Status, statusError } from './exports.js';

/** The key, the nonce and a whole message are in the slot. */
export interface HashExports extends CommonExports {
  state(): number;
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
const SMALL_WINDOW = 16 * 1024;

export function wasmHash(declaration: HashDeclaration, wasm: HashExports): HashDriver {
  const { hash: hashWindow, update: updateWindow, stateSize, wipe } = wasm;
  const id = find(declaration.name, wasm);
  const memory = new Uint8Array(wasm.memory.buffer);
  const capacity = wasm.bulkSize(id) > SMALL_WINDOW ? WINDOW_SIZE : SMALL_WINDOW;
  const slot = slotIn(memory.buffer, wasm.slot(), capacity, declaration.outputLength);
  const { request, digest } = slot;
  const windowAt = slot.window.byteOffset;
  const stateAt = wasm.state();
  // Both are reused, since making either costs more than hashing a short message: a view of the state in
  // the module's memory, and the wiped array of the last finished state.
  let stateView = memory;
  let spare: Uint8Array | undefined;

  function check(status: Status): void {
    if (status !== 0) throw statusError(declaration.name, wasm, status);
  }

  function writeRequest(key: Key, nonce: Nonce): void {
    if (nonce !== undefined) slot.putNonce(nonce);
    const raw = isRaw(key);
    request[Request.IsPrepared] = raw ? 0 : 1;
    slot.putKey(raw ? key : key.bytes);
  }

  /** Leaves the digest in the slot. */
  function hashInSlot(key: Key, nonce: Nonce, message: unknown): void {
    // The common case comes first: a Uint8Array that is neither empty nor detached.
    let length = isUint8Array(message) ? lengthOf(message) : 0;
    if (length > 0 && length <= capacity) {
      slot.putBytes(message as Uint8Array, length, 0);
    } else if (typeof message === 'string' && BYTES_PER_UNIT * message.length <= capacity) {
      length = putText(declaration, slot, message, 0);
    } else if (sizeOf(declaration, message) <= capacity) {
      length = putMessage(declaration, slot, message, 0);
    } else {
      hashLong(key, nonce, declaration.parts ? (message as unknown[]) : [message]);
      return;
    }
    request[Request.MessageLength] = length;
    writeRequest(key, nonce);
    check(hashWindow(id));
  }

  function hashLong(key: Key, nonce: Nonce, parts: readonly unknown[]): void {
    writeRequest(key, nonce);
    check(wasm.start(id));
    for (let i = 0; i < parts.length; i++) {
      if (i > 0) check(wasm.next(id));
      update(parts[i]);
    }
    check(wasm.finish(id, 0));
  }

  /** Adds data to the state in the module's memory. An error wipes that state. */
  function update(data: unknown): void {
    let size = 0;
    try {
      size = sizeOfData(declaration, data);
      if (size <= capacity) updateWhole(data);
      else
        forEachPiece(
          declaration,
          data,
          capacity,
          Math.floor(capacity / BYTES_PER_UNIT),
          updateWhole,
        );
    } catch (error) {
      wipe(stateAt, stateSize(id));
      throw error;
    } finally {
      wipe(windowAt, Math.min(size, capacity));
    }
  }

  function updateWhole(data: unknown): void {
    check(updateWindow(id, putData(declaration, slot, data, 0)));
  }

  /**
   * Moves a state or a prepared key out of the module's memory, into `old` if that has about the right size.
   * A state grows with its message, and the memory after it is zeros.
   */
  function moveOut(needed: number, old?: Uint8Array): Uint8Array {
    const fits = old !== undefined && old.length >= needed && old.length <= 2 * needed;
    const target = fits ? old : new Uint8Array(needed);
    const size = target.length;
    if (stateView.length !== size) stateView = memory.subarray(stateAt, stateAt + size);
    target.set(stateView);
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
      return slot.takeDigest(output);
    },

    verify(key, nonce, message, tag, encoding) {
      hashInSlot(key, nonce, message);
      return matchesTag(digest, tag, encoding);
    },

    batch: createBatch(
      declaration,
      slot,
      (key, count) => {
        writeRequest(key, undefined);
        check(wasm.batch(id, count));
      },
      (key, message) => hashInSlot(key, undefined, message),
    ),

    prepare(key) {
      writeRequest(key, undefined);
      check(wasm.prepare(id));
      return { bytes: moveOut(wasm.preparedSize(id)) };
    },

    start(key, nonce) {
      writeRequest(key, nonce);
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
