// The format of an encrypted stream, written on node:crypto.
import { createCipheriv, createDecipheriv, getCiphers, hkdfSync, randomBytes } from 'node:crypto';
import { OPENSSL } from '../libraries/node.js';
import { inChunks, type StreamLibrary } from './encrypted-streams.js';
import { CHUNK } from './streams.js';

const [CIPHER, TAG] = ['chacha20-poly1305', { authTagLength: 16 }] as const;

/** The stream's key, its commitment, and a function that gives each nonce in turn. */
function startOf(key: Uint8Array, salt: Uint8Array): [Buffer, Buffer, (isLast: boolean) => Buffer] {
  const derived = Buffer.from(hkdfSync('sha256', key, salt, 'brwhash encrypted stream 1 ', 64));
  const nonce = Buffer.alloc(12);
  let index = 0;
  function nextNonce(isLast: boolean): Buffer {
    nonce.writeUInt32BE(index++, 7);
    nonce[11] = Number(isLast);
    return nonce;
  }
  return [derived.subarray(0, 32), derived.subarray(32), nextNonce];
}

export const ON_NODE_CRYPTO: StreamLibrary = {
  library: 'node:crypto',
  version: OPENSSL,
  call: 'the same format on node:crypto',
  start(key) {
    if (!getCiphers().includes(CIPHER)) throw new Error(`this runtime has no ${CIPHER}`);
    return {
      encrypt: inChunks([0, CHUNK], (_, send) => {
        const salt = Buffer.concat([Buffer.from('brwencr1\0\0\x01\0'), randomBytes(32)]);
        const [own, commitment, nextNonce] = startOf(key, salt);
        send(Buffer.concat([salt, commitment]));
        return (chunk, isLast) => {
          const cipher = createCipheriv(CIPHER, own, nextNonce(isLast), TAG);
          send(cipher.update(chunk));
          cipher.final();
          send(cipher.getAuthTag());
        };
      }),
      decrypt: inChunks([76, CHUNK + 16], (header, send) => {
        const [own, commitment, nextNonce] = startOf(key, header.subarray(0, 44));
        if (!commitment.equals(header.subarray(44))) throw new Error('another key');
        return (record, isLast) => {
          const cipher = createDecipheriv(CIPHER, own, nextNonce(isLast), TAG);
          cipher.setAuthTag(record.subarray(-16));
          const chunk = cipher.update(record.subarray(0, -16));
          cipher.final();
          send(chunk);
        };
      }),
    };
  },
};
