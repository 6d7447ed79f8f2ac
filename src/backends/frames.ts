// A message in parts, as the library takes it whole: each part, and then its length in 64 bits.
import type { Framing } from './contract.js';
import { putData, sizeOfData } from './slot.js';

const LENGTH_SIZE = 8;

export const FRAMES: Framing = {
  sizeOf(declaration, message) {
    const parts = message as unknown[];
    let size = LENGTH_SIZE * parts.length;
    for (let i = 0; i < parts.length; i++) size += sizeOfData(declaration, parts[i]);
    return size;
  },

  put(declaration, slot, message, start) {
    const parts = message as unknown[];
    const { window } = slot;
    let at = start;
    for (let i = 0; i < parts.length; i++) {
      const length = putData(declaration, slot, parts[i], at);
      at += length;
      // It fits the window, so it has three bytes at most.
      window[at] = length;
      window[at + 1] = length >> 8;
      window[at + 2] = length >> 16;
      for (let j = 3; j < LENGTH_SIZE; j++) window[at + j] = 0;
      at += LENGTH_SIZE;
    }
    return at - start;
  },
};
