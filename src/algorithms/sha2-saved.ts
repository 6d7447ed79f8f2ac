// A SHA-2 hasher's progress as bytes. docs/algorithms.md defines them:
//
//   "brwsha" ‖ version ‖ digest size ‖ u64(length) ‖ chain ‖ last partial block ‖ u16(half) ‖ check
import type { Calls } from '../api/declare.js';
import { FOR_BYTES, type Hashers, hasherOf, progressOf, VerifyingHasher } from '../api/hasher.js';
import type { Progress } from '../api/progress.js';
import { readSpan } from '../arguments.js';
import { viewOf } from '../encoding/bytes.js';
import { isHighSurrogate } from '../encoding/utf8.js';
import type { AlgorithmInfo } from '../types/index.js';

const MAGIC = [0x62, 0x72, 0x77, 0x73, 0x68, 0x61];
const VERSION_AT = 6;
const SIZE_AT = 7;
const LENGTH_AT = 8;
const CHAIN_AT = 16;
const VERSION = 1;
const HALF_SIZE = 2;
const CHECK_SIZE = 16;

/** The library's state is the length, a block and the chain: see native/lib/sha2/sha2.h. */
const BLOCK_IN_STATE = 8;

function layoutOf({ outputLength }: AlgorithmInfo, length: bigint) {
  const word = outputLength === 32 ? 4 : 8;
  const blockAt = CHAIN_AT + 8 * word;
  const halfAt = blockAt + Number(length % BigInt(16 * word));
  const chainInState = BLOCK_IN_STATE + 16 * word;
  return {
    blockAt,
    halfAt,
    checkAt: halfAt + HALF_SIZE,
    /** For a place in the saved chain, whose words are big-endian, as in a digest. */
    inState: (at: number): number => chainInState + ((at - CHAIN_AT) ^ (word - 1)),
  };
}

const wordsOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset);

function checkOf({ driver }: Progress, bytes: Uint8Array): Uint8Array {
  return (driver.hash('', undefined, bytes, undefined) as Uint8Array).subarray(0, CHECK_SIZE);
}

function save(progress: Progress): Uint8Array {
  const state = progress.state().bytes;
  const length = wordsOf(state).getBigUint64(0, true);
  const { blockAt, halfAt, checkAt, inState } = layoutOf(progress.declaration, length);
  const saved = new Uint8Array(checkAt + CHECK_SIZE);
  saved.set([...MAGIC, VERSION, progress.declaration.outputLength]);
  wordsOf(saved).setBigUint64(LENGTH_AT, length, true);
  for (let at = CHAIN_AT; at < blockAt; at++) saved[at] = state[inState(at)];
  saved.set(state.subarray(BLOCK_IN_STATE, BLOCK_IN_STATE + halfAt - blockAt), blockAt);
  wordsOf(saved).setUint16(halfAt, progress.half === '' ? 0 : progress.half.charCodeAt(0), true);
  saved.set(checkOf(progress, saved.subarray(0, checkAt)), checkAt);
  return saved;
}

class SavingHasher extends VerifyingHasher {
  save(): Uint8Array {
    return save(progressOf(this));
  }
}

export const savingHashers = (): Hashers => ({ ...FOR_BYTES, verifying: SavingHasher });

/** No saved state is longer. */
const LONGEST = 256;

function restore(progress: Progress, saved: Uint8Array): void {
  const { name, outputLength } = progress.declaration;
  const refuse = (problem: string): Error => new RangeError(`${name}: saved ${problem}`);
  const DAMAGED = 'is damaged or cut short';
  if (MAGIC.some((byte, i) => i < saved.length && byte !== saved[i]))
    throw refuse("is not from a hasher's save()");
  if (saved.length < CHAIN_AT) throw refuse(DAMAGED);
  if (saved[VERSION_AT] !== VERSION) throw refuse('is damaged, or is from a later release');
  if (saved[SIZE_AT] !== outputLength) {
    throw refuse(
      [32, 48, 64].includes(saved[SIZE_AT]) ? `is a state of sha${8 * saved[SIZE_AT]}` : DAMAGED,
    );
  }

  const length = wordsOf(saved).getBigUint64(LENGTH_AT, true);
  const { blockAt, halfAt, checkAt, inState } = layoutOf(progress.declaration, length);
  if (saved.length !== checkAt + CHECK_SIZE) throw refuse(DAMAGED);
  const unit = wordsOf(saved).getUint16(halfAt, true);
  const half = unit === 0 ? '' : String.fromCharCode(unit);
  const isIntact = checkOf(progress, saved.subarray(0, checkAt)).every(
    (byte, i) => byte === saved[checkAt + i],
  );
  if (!isIntact || length > Number.MAX_SAFE_INTEGER || (unit !== 0 && !isHighSurrogate(half, 0)))
    throw refuse(DAMAGED);

  const state = progress.state().bytes;
  wordsOf(state).setBigUint64(0, length, true);
  state.set(saved.subarray(blockAt, halfAt), BLOCK_IN_STATE);
  for (let at = CHAIN_AT; at < blockAt; at++) state[inState(at)] = saved[at];
  progress.half = half;
}

export function resume(calls: Calls, given: unknown): object {
  const span = readSpan(calls.declaration, 'saved', "the bytes that a hasher's save() gave", given);
  // A copy, so that what is checked is what is used. One byte more shows that there are too many.
  const saved = viewOf(span, 0, Math.min(span.length, LONGEST + 1)).slice();
  const progress = calls.start(undefined, undefined, 'data');
  try {
    restore(progress, saved);
  } finally {
    saved.fill(0);
  }
  return hasherOf(progress);
}
