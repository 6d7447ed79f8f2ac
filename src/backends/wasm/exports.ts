// What every Wasm module exports, whether it holds hashes or ciphers. See wasm/exports.h.
import { writeAscii } from '../../encoding/utf8.js';
import { noBackendError, withCode } from '../../errors.js';
import { slotIn, WINDOW_SIZE } from '../slot/slot.js';

/** A brwhash_status, which is 0 for success. */
export type Status = number;

export interface CommonExports {
  readonly memory: { readonly buffer: ArrayBuffer };
  slot(): number;
  wipe(address: number, size: number): void;
  /** Returns the address of a C string. */
  explain(status: Status): number;
  isKeyError(status: Status): number;
  find(): number;
}

/** Returns the address of the brwhash_algorithm or brwhash_cipher, which the other exports take as `id`. */
export function find(name: string, wasm: CommonExports): number {
  const { window } = slotIn(wasm.memory.buffer, wasm.slot(), WINDOW_SIZE, 0);
  writeAscii(`${name}\0`, window, 0);
  const id = wasm.find();
  window.fill(0, 0, name.length);
  if (id === 0) throw noBackendError(name, 'missing from its module');
  return id;
}

export function statusError(name: string, wasm: CommonExports, status: Status): Error {
  const bytes = new Uint8Array(wasm.memory.buffer, wasm.explain(status));
  const problem = String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
  const code = wasm.isKeyError(status) ? 'ERR_BRWHASH_KEY' : 'ERR_BRWHASH_ARGUMENT';
  return withCode(code, new RangeError(`${name}: ${problem}`));
}
