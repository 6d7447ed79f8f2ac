// Lays the messages of a batch end to end in a slot, so that one call into the library hashes hundreds.
import { isUint8Array, lengthOf } from '../encoding/bytes.js';
import { BYTES_PER_UNIT, writeUtf8 } from '../encoding/utf8.js';
import type { Declaration, Driver, Key } from './contract.js';
import { BATCH_COUNT, putMessage, Request, type Slot, sizeOf } from './slot.js';

/** Copying a longer message costs more than the call that it saves. */
const WORTH_COPYING = 2048;

/** A driver's `batch`, from its calls for a packed slot and for one message. Both leave digests there. */
export function batchOn(
  declaration: Declaration,
  slot: Slot,
  hashPacked: (key: Key, count: number) => unknown,
  hashAlone: (key: Key, message: unknown) => unknown,
): Driver['batch'] {
  const { outputLength } = declaration;
  const { window, lengths } = slot;
  const room = window.length;
  const longest = declaration.batchesInLanes ? room / 4 : WORTH_COPYING;
  // The messages in the slot, and their bytes.
  let count = 0;
  let length = 0;

  function close(size: number): void {
    lengths[count++] = size;
    length += size;
  }

  /** Packs the messages from `first` on, up to one that does not fit or is not worth copying. */
  function pack(messages: readonly unknown[], first: number): void {
    const most = Math.min(BATCH_COUNT, messages.length - first);
    let joins = true;
    while (count < most) {
      const message = messages[first + count];
      let size = isUint8Array(message) ? lengthOf(message) : 0;
      if (size > 0) {
        if (size > longest || length + size > room) return;
        slot.putBytes(message as Uint8Array, size, length);
        close(size);
        continue;
      }
      size = sizeOf(declaration, message);
      // Most text takes one byte a unit.
      const likely = typeof message === 'string' ? message.length : size;
      if (likely > longest || length + size > room) return;
      size = putMessage(declaration, slot, message, length);
      close(size);
      if (joins && typeof message === 'string' && size === likely) {
        joins = packAscii(messages, first, most);
      }
    }
  }

  /** One call to the encoder puts a run of strings in place. False, with none, unless all are ASCII. */
  function packAscii(messages: readonly unknown[], first: number, most: number): boolean {
    const units = (room - length) / BYTES_PER_UNIT;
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
    while (count < end) close((messages[first + count] as string).length);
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
      const made = slot.digests.subarray(0, count * outputLength);
      digests.set(made, at + done * outputLength);
      made.fill(0);
    }
  };
}
