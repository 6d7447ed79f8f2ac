// A message in parts, as the library takes it whole: each part behind its length in 32 bits.
import type { Framing } from './contract.js';
import { putData, sizeOfData } from './slot.js';

const LENGTH_SIZE = 4;

export const FRAMES: Framing = {
  sizeOf(declaration, message) {
    const parts = message as unknown[];
    let size = LENGTH_SIZE * parts.length;
    for (let i = 0; i < parts.length; i++) size += sizeOfData(declaration, parts[i]);
    return size;
  },

  put(declaration, slot, message, start) {
    const parts = message as unknown[];
    let at = start;
    for (let i = 0; i < parts.length; i++) {
      const length = putData(declaration, slot, parts[i], at + LENGTH_SIZE);
      for (let j = 0; j < LENGTH_SIZE; j++) slot.window[at++] = length >> (8 * j);
      at += length;
    }
    return at - start;
  },
};
