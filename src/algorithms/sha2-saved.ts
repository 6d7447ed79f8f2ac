// A SHA-2 hasher's state as bytes. docs/algorithms.md defines them:
//
//   "brwsha" ‖ version ‖ digest size ‖ u64(length) ‖ chain ‖ last partial block ‖ u16(surrogate) ‖ check
import type { HashCalls } from '../api/hash/calls.js';
import { stateOf, VerifyingHasher } from '../api/hash/hasher.js';
import type { HashState } from '../api/hash/state.js';
import { readSpan } from '../arguments.js';
import { viewOf } from '../encoding/bytes.js';
import { isHighSurrogate } from '../encoding/utf8.js';
import { argumentError } from '../errors.js';
import type { AlgorithmInfo } from '../types/index.js';

const MAGIC = [0x62, 0x72, 0x77, 0x73, 0x68, 0x61];
const VERSION_AT = 6;
const SIZE_AT = 7;
const LENGTH_AT = 8;
const CHAIN_AT = 16;
const VERSION = 1;
const SURROGATE_SIZE = 2;
const CHECK_SIZE = 16;

/** The library's state is the length, a block and the chain: see native/lib/sha2/sha2.h. */
const BLOCK_IN_STATE = 8;

function layoutOf({ outputLength }: AlgorithmInfo, length: bigint) {
  const word = outputLength === 32 ? 4 : 8;
  const blockAt = CHAIN_AT + 8 * word;
  const surrogateAt = blockAt + Number(length % BigInt(16 * word));
  const chainInState = BLOCK_IN_STATE + 16 * word;
  return {
    blockAt,
    surrogateAt,
    checkAt: surrogateAt + SURROGATE_SIZE,
    /** For a place in the saved chain, whose words are big-endian, as in a digest. */
    inState: (at: number): number => chainInState + ((at - CHAIN_AT) ^ (word - 1)),
  };
}

const wordsOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset);

function checksumOf({ driver }: HashState, bytes: Uint8Array): Uint8Array {
  return (driver.hash('', undefined, bytes, undefined) as Uint8Array).subarray(0, CHECK_SIZE);
}

function save(state: HashState): Uint8Array {
  const bytes = state.secret().bytes;
  const length = wordsOf(bytes).getBigUint64(0, true);
  const { blockAt, surrogateAt, checkAt, inState } = layoutOf(state.declaration, length);
  const saved = new Uint8Array(checkAt + CHECK_SIZE);
  saved.set([...MAGIC, VERSION, state.declaration.outputLength]);
  wordsOf(saved).setBigUint64(LENGTH_AT, length, true);
  for (let at = CHAIN_AT; at < blockAt; at++) saved[at] = bytes[inState(at)];
  saved.set(bytes.subarray(BLOCK_IN_STATE, BLOCK_IN_STATE + surrogateAt - blockAt), blockAt);
  wordsOf(saved).setUint16(
    surrogateAt,
    state.pendingSurrogate === '' ? 0 : state.pendingSurrogate.charCodeAt(0),
    true,
  );
  saved.set(checksumOf(state, saved.subarray(0, checkAt)), checkAt);
  return saved;
}

export class SavingHasher extends VerifyingHasher {
  override clone(): SavingHasher {
    return new SavingHasher(stateOf(this).clone());
  }

  save(): Uint8Array {
    return save(stateOf(this));
  }
}

/** No saved state is longer. */
const MAX_SIZE = 256;

function restore(state: HashState, saved: Uint8Array): void {
  const { name, outputLength } = state.declaration;
  const refuse = (problem: string): Error => argumentError(RangeError, name, 'saved', problem);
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
  const { blockAt, surrogateAt, checkAt, inState } = layoutOf(state.declaration, length);
  if (saved.length !== checkAt + CHECK_SIZE) throw refuse(DAMAGED);
  const unit = wordsOf(saved).getUint16(surrogateAt, true);
  const surrogate = unit === 0 ? '' : String.fromCharCode(unit);
  const isIntact = checksumOf(state, saved.subarray(0, checkAt)).every(
    (byte, i) => byte === saved[checkAt + i],
  );
  if (
    !isIntact ||
    length > Number.MAX_SAFE_INTEGER ||
    (unit !== 0 && !isHighSurrogate(surrogate, 0))
  )
    throw refuse(DAMAGED);

  const bytes = state.secret().bytes;
  wordsOf(bytes).setBigUint64(0, length, true);
  bytes.set(saved.subarray(blockAt, surrogateAt), BLOCK_IN_STATE);
  for (let at = CHAIN_AT; at < blockAt; at++) bytes[inState(at)] = saved[at];
  state.pendingSurrogate = surrogate;
  state.gathers = length < 2 ** 52;
}

export function resume(calls: HashCalls, given: unknown): object {
  const span = readSpan(calls.declaration, 'saved', "the bytes that a hasher's save() gave", given);
  // A copy, so that what is checked is what is used. One byte more shows that there are too many.
  const saved = viewOf(span, 0, Math.min(span.length, MAX_SIZE + 1)).slice();
  const state = calls.start(undefined, undefined, 'data');
  try {
    restore(state, saved);
  } finally {
    saved.fill(0);
  }
  return new SavingHasher(state);
}
