// The chunks of an encrypted stream: each is one message of ChaCha20-Poly1305. The header ends with a
// commitment to the key and the context.
import { matchesTag } from '../encoding/digest.js';
import { chacha20poly1305, VerificationError } from '../index.js';
import { type ChunkCodec, type Format, SALT_LENGTH, withDerived } from './format.js';

const KEY_LENGTH = 32;
/** The stream's key, and then the commitment. */
const DERIVED_LENGTH = 64;

function codecOf(derived: Uint8Array): ChunkCodec {
  const cipher = chacha20poly1305.withKey(derived.subarray(0, KEY_LENGTH));
  // The index in 11 big-endian bytes ‖ u8(isLast)
  const position = new DataView(new ArrayBuffer(12));
  const nonce = new Uint8Array(position.buffer);

  function nonceOf(index: number, isLast: boolean): Uint8Array {
    position.setUint32(3, Math.floor(index / 2 ** 32));
    position.setUint32(7, index % 2 ** 32);
    position.setUint8(11, isLast ? 1 : 0);
    return nonce;
  }

  return {
    seal(index, chunk, isLast, output) {
      cipher.encrypt(nonceOf(index, isLast), chunk, { output });
    },
    open(index, record, isLast, output) {
      try {
        cipher.decrypt(nonceOf(index, isLast), record, { output });
        return true;
      } catch (error) {
        if (error instanceof VerificationError) return false;
        throw error;
      }
    },
    destroy: () => cipher.destroy(),
  };
}

export const ENCRYPTED: Format = {
  kind: 'encrypted',
  headerLength: 76,

  start: ({ keys: [key], context }, header) =>
    withDerived('encrypted', key, context, header, DERIVED_LENGTH, (derived) => {
      header.set(derived.subarray(KEY_LENGTH), SALT_LENGTH);
      return codecOf(derived);
    }),

  resume({ keys, context }, header) {
    const commitment = header.subarray(SALT_LENGTH);
    for (const key of keys) {
      const codec = withDerived('encrypted', key, context, header, DERIVED_LENGTH, (derived) =>
        matchesTag(derived.subarray(KEY_LENGTH), commitment, 'hex') ? codecOf(derived) : undefined,
      );
      if (codec) return codec;
    }
    return undefined;
  },
};
