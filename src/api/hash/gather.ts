// Short updates wait here, to reach the driver together: a call into it costs as much as hashing some
// hundred bytes. One array serves all states, and holds the data of the one that was updated last.
import type { HashDriver, Secret } from '../../backends/contract.js';
import { isUint8Array, lengthOf } from '../../encoding/bytes.js';
import { BYTES_PER_UNIT, isWellFormed, writeUtf8 } from '../../encoding/utf8.js';

const CAPACITY = 8192;
/** The most bytes or code units of an update that waits. */
const SHORT = 1024;
/** So many updates in a row go straight to the driver. Fewer would not repay the copy and its wiping. */
const DIRECT = 4;

/** All zeros past `waiting.length`. */
const bytes = /* @__PURE__ */ new Uint8Array(CAPACITY);
const waiting = {
  length: 0,
  updates: 0,
  driver: undefined as HashDriver | undefined,
  secret: undefined as Secret | undefined,
};

/** Returns false if it has not taken the data. It takes none that a driver could refuse. */
export function gather(driver: HashDriver, secret: Secret, data: unknown): boolean {
  if (waiting.secret !== secret) {
    flushGathered(waiting.secret);
    waiting.driver = driver;
    waiting.secret = secret;
    waiting.updates = 0;
  }
  if (waiting.updates++ < DIRECT) return false;
  const isText = typeof data === 'string';
  const count = isText ? data.length : isUint8Array(data) ? lengthOf(data) : 0;
  if (count === 0 || count > SHORT || (isText && !isWellFormed(data))) return false;
  if (waiting.length + (isText ? BYTES_PER_UNIT * count : count) > CAPACITY) flushGathered(secret);
  if (!isText) bytes.set(data as Uint8Array, waiting.length);
  waiting.length += isText ? writeUtf8(data, bytes, waiting.length) : count;
  return true;
}

/** Hands the state's waiting data, if it has any, to its driver. */
export function flushGathered(secret: Secret | undefined): void {
  const { length, driver } = waiting;
  if (length === 0 || waiting.secret !== secret) return;
  (driver as HashDriver).update(secret as Secret, bytes.subarray(0, length));
  // Before any other call, which could overflow the stack and have the data hashed twice.
  waiting.length = 0;
  bytes.fill(0, 0, length);
}

export function discardGathered(secret: Secret): void {
  if (waiting.secret !== secret) return;
  bytes.fill(0, 0, waiting.length);
  waiting.length = 0;
}
