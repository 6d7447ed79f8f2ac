// The chunks of a signed stream: each is followed by a tag from `mac`.
import { mac, type VerifyingHasher } from '../index.js';
import {
  type ChunkCodec,
  type Format,
  type KeyMaterial,
  SALT_LENGTH,
  TAG_LENGTH,
  withDerived,
} from './format.js';

interface SignedCodec extends ChunkCodec {
  /** Returns a hasher whose digest is the chunk's tag. */
  hasherOf(index: number, chunk: Uint8Array, isLast: boolean): VerifyingHasher;
}

function codecOf({ keys: [key], context }: KeyMaterial, header: Uint8Array): SignedCodec {
  const prepared = withDerived('signed', key, context, header, 32, (bytes) => mac.withKey(bytes));
  // u64(index) ‖ u8(isLast)
  const position = new DataView(new ArrayBuffer(9));
  const positionBytes = new Uint8Array(position.buffer);

  function hasherOf(index: number, chunk: Uint8Array, isLast: boolean): VerifyingHasher {
    position.setUint32(0, index % 2 ** 32, true);
    position.setUint32(4, Math.floor(index / 2 ** 32), true);
    position.setUint8(8, isLast ? 1 : 0);
    return prepared.create().update(chunk).update(positionBytes);
  }

  return {
    hasherOf,
    // Both hash the copy, which no other code can change.
    seal(index, chunk, isLast, record) {
      record.set(chunk);
      hasherOf(index, record.subarray(0, -TAG_LENGTH), isLast).digest(record.subarray(-TAG_LENGTH));
    },
    open(index, record, isLast, chunk) {
      chunk.set(record.subarray(0, -TAG_LENGTH));
      return hasherOf(index, chunk, isLast).verify(record.subarray(-TAG_LENGTH));
    },
    destroy: () => prepared.destroy(),
  };
}

export const SIGNED: Format<SignedCodec> = {
  kind: 'signed',
  headerLength: SALT_LENGTH,
  start: codecOf,
  resume: codecOf,
};
