// Packs the messages of a batch end to end in a slot, so that one call into the library hashes hundreds.
import { isUint8Array, lengthOf } from '../../encoding/bytes.js';
import { BYTES_PER_UNIT, writeUtf8 } from '../../encoding/utf8.js';
import type { HashDeclaration, HashDriver, Key } from '../contract.js';
import { putMessage, sizeOf } from './message.js';
import { BATCH_COUNT, Request, type Slot } from './slot.js';

/** Copying a longer message costs more than the call that it saves. */
const COPY_LIMIT = 2048;

/** Makes a driver's `batch` from two of its calls, which both leave their digests in the slot. */
export function createBatch(
  declaration: HashDeclaration,
  slot: Slot,
  hashPacked: (key: Key, count: number) => unknown,
  hashAlone: (key: Key, message: unknown) => unknown,
): HashDriver['batch'] {
  const { outputLength } = declaration;
  const { window, lengths } = slot;
  const capacity = window.length;
  const copyLimit = declaration.batchesInLanes ? capacity / 4 : COPY_LIMIT;
  // The messages in the slot, and their bytes.
  let count = 0;
  let length = 0;

  function add(size: number): void {
    lengths[count++] = size;
    length += size;
  }

  /** Packs the messages from `first` on, up to one that does not fit or is not worth copying. */
  function pack(messages: readonly unknown[], first: number): void {
    const most = Math.min(BATCH_COUNT, messages.length - first);
    let triesAscii = true;
    while (count < most) {
      const message = messages[first + count];
      let size = isUint8Array(message) ? lengthOf(message) : 0;
      if (size > 0) {
        if (size > copyLimit || length + size > capacity) return;
        slot.putBytes(message as Uint8Array, size, length);
        add(size);
        continue;
      }
      size = sizeOf(declaration, message);
      // Most text takes one byte for each code unit.
      const likely = typeof message === 'string' ? message.length : size;
      if (likely > copyLimit || length + size > capacity) return;
      size = putMessage(declaration, slot, message, length);
      add(size);
      if (triesAscii && typeof message === 'string' && size === likely) {
        triesAscii = packAscii(messages, first, most);
      }
    }
  }

  /** Packs a run of strings with one call to the encoder. Unless all are ASCII, it packs none and returns false. */
  function packAscii(messages: readonly unknown[], first: number, most: number): boolean {
    const units = (capacity - length) / BYTES_PER_UNIT;
    let joined = '';
    let end = count;
    for (; end < most; end++) {
      const text = messages[first + end];
      if (typeof text !== 'string' || joined.length + text.length > units) break;
      joined += text;
    }
    const written = writeUtf8(joined, window, length);
    if (written !== joined.length) {
      window.fill(0, length, length + written);
      return false;
    }
    while (count < end) add((messages[first + count] as string).length);
    return true;
  }

  return (key, messages, digests, at) => {
    for (let done = 0; done < messages.length; done += count) {
      count = length = 0;
      try {
        pack(messages, done);
      } catch (error) {
        window.fill(0);
        lengths.fill(0);
        throw error;
      }
      if (count > 0) {
        slot.request[Request.MessageLength] = length;
        hashPacked(key, count);
      } else {
        hashAlone(key, messages[done]);
        count = 1;
      }
      const output = slot.output.subarray(0, count * outputLength);
      digests.set(output, at + done * outputLength);
      output.fill(0);
    }
  };
}
