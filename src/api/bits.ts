// Messages whose length is not a whole number of bytes.
import type { Core } from '../engines/engine.js';
import type { Facts } from '../types.js';
import { viewOf } from '../views.js';
import { checkNumber, checkOutput, readKey } from './arguments.js';
import { deliver } from './digest.js';
import { absorbSpan, hashMessage, readMessage } from './message.js';
import { utf8Of } from './utf8.js';

const lastByte = /* @__PURE__ */ new Uint8Array(1);

/** Returns the core's digest array, which the caller wipes. */
function hashBits(
  facts: Facts,
  core: Core,
  key: Uint8Array,
  message: unknown,
  bitLength: unknown,
): Uint8Array {
  const span = readMessage(facts, message);
  const limit = 8 * span.length;
  checkNumber(
    facts.name,
    'bitLength',
    `a whole number from 0 to ${limit}, the bits in the message`,
    bitLength,
    (value) => Number.isInteger(value) && value >= 0 && value <= limit,
  );
  if (bitLength === limit) return hashMessage(facts, core, core.rawKey, key, message);

  const length = Math.floor(bitLength / 8);
  const oddBits = bitLength % 8;
  let state = absorbSpan(core, core.rawKey.start(key), { ...span, length });
  if (oddBits > 0) {
    lastByte[0] = viewOf(span, length, length + 1)[0] & ((1 << oddBits) - 1);
    state = core.update(state, lastByte);
    lastByte[0] = 0;
  }
  core.finishBits(state, -oddBits & 7);
  return core.digest;
}

export function bitsMember(facts: Facts, core: () => Core): object {
  return {
    bits(key: unknown, message: unknown, bitLength: unknown, output?: unknown) {
      checkOutput(facts, output);
      const keyBytes = readKey(facts, key);
      const text = typeof message === 'string' ? utf8Of(message) : undefined;
      try {
        return deliver(hashBits(facts, core(), keyBytes, text ?? message, bitLength), output);
      } finally {
        text?.fill(0);
      }
    },
  };
}
