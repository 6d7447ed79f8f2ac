// Functions that the avalanche test must fail.
import { siphash24 } from 'brwhash';
import type { Subject } from './bias.js';

/** No input bit reaches a lower output bit, so the bias is 100%. */
export const fnv1a: Subject = {
  outputLength: 4,
  batch(messages, output) {
    const words = new Int32Array(output.buffer, output.byteOffset, messages.length);
    for (const [i, message] of messages.entries()) {
      words[i] = message.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
    }
  },
};

/** One output bit is 1 with probability 7/16, so it flips with a bias of 1/64: just too much. */
export function dentedSiphash(): Subject {
  const hash = siphash24.withKey(siphash24.generateKey());
  return {
    outputLength: hash.outputLength,
    batch(messages, output) {
      hash.batch(messages, output);
      for (let at = 0; at < output.length; at += hash.outputLength) {
        if ((output[at] & 0b1110) === 0) output[at] &= ~1;
      }
    },
  };
}
