// Encrypting and decrypting a stream, in pieces of 64 KiB. Each side uses its own format, and must
// first get the message back from what it has encrypted.

import { decryptStream, encryptStream } from 'brwhash/chunks';
import { load, loadSodium, versionOf } from '../packages.js';
import type { Bytes, Entry, Peer } from '../peer.js';
import { STEPS, type Step } from './ciphers.js';
import { CHUNK, lengthOf, streamOf } from './streams.js';
import { asBytes, oncePerMessage, type Task } from './task.js';

type Stream = ReadableStream<Bytes>;
type Codec = Record<Step, (input: Stream) => Stream | Promise<Stream>>;

export interface StreamLibrary extends Pick<Peer, 'library' | 'version' | 'call'> {
  start(key: Bytes): Codec | Promise<Codec>;
}

const bytesOf = async (stream: Stream | Promise<Stream>): Promise<Bytes> =>
  new Uint8Array(await new Response(await stream).arrayBuffer());

function entryOf(step: Step, call: string, start: StreamLibrary['start']): Entry {
  return {
    algorithm: 'chacha20poly1305',
    call,
    reference: () => asBytes(0),
    async start(key) {
      const codec = await start(key);
      const endsOf = oncePerMessage(async (message) => {
        const encrypted = await bytesOf(codec.encrypt(streamOf(message)));
        const back = await bytesOf(codec.decrypt(streamOf(encrypted)));
        if (back.some((byte, i) => byte !== message[i])) throw new Error(`${call} is wrong`);
        return step === 'encrypt' ? [message, encrypted] : [encrypted, message];
      });
      return async (message) => {
        const [input, output] = await endsOf(message);
        return asBytes((await lengthOf(await codec[step](streamOf(input)))) - output.length);
      };
    },
  };
}

export type Send = (bytes: Uint8Array) => void;
/** Sends the result for one chunk, and keeps no view of the chunk. */
export type ChunkStep = (chunk: Bytes, isLast: boolean, send: Send) => void;

/** Cuts a stream into a header, which may be empty, and chunks. It copies each byte once. */
export function inChunks(
  [headerSize, chunkSize]: [number, number],
  start: (header: Bytes, send: Send) => ChunkStep,
): (input: Stream) => Stream {
  return (input) => {
    let [buffer, filled] = [new Uint8Array(headerSize), 0];
    let step: ChunkStep | undefined;
    function release(output: TransformStreamDefaultController, isLast: boolean): void {
      const send: Send = (bytes) => output.enqueue(bytes);
      if (step) step(buffer.subarray(0, filled), isLast, send);
      else [step, buffer] = [start(buffer, send), new Uint8Array(chunkSize)];
      filled = 0;
    }
    return input.pipeThrough(
      new TransformStream({
        transform(piece, output) {
          for (let at = 0; at < piece.length; ) {
            if (filled === buffer.length) release(output, false);
            const part = piece.subarray(at, at + buffer.length - filled);
            buffer.set(part, filled);
            [at, filled] = [at + part.length, filled + part.length];
          }
        },
        flush: (output) => release(output, true),
      }),
    );
  };
}

const AGE: StreamLibrary = {
  library: 'age-encryption',
  version: versionOf('age-encryption'),
  call: 'age-encryption',
  async start() {
    const age = await load('age-encryption');
    const identity = await age.generateX25519Identity();
    const [encrypter, decrypter] = [new age.Encrypter(), new age.Decrypter()];
    encrypter.addRecipient(await age.identityToRecipient(identity));
    decrypter.addIdentity(identity);
    return {
      encrypt: (input) => encrypter.encrypt(input) as Promise<Stream>,
      decrypt: (input) => decrypter.decrypt(input) as Promise<Stream>,
    };
  },
};

export const SECRETSTREAM: StreamLibrary = {
  library: 'libsodium.js',
  version: versionOf('libsodium-wrappers-sumo'),
  call: "libsodium.js's secretstream",
  async start(key) {
    const sodium = await loadSodium();
    const last = sodium.crypto_secretstream_xchacha20poly1305_TAG_FINAL;
    return {
      encrypt: inChunks([0, CHUNK], (_, send) => {
        const { state, header } = sodium.crypto_secretstream_xchacha20poly1305_init_push(key);
        send(header);
        return (chunk, isLast) =>
          send(
            sodium.crypto_secretstream_xchacha20poly1305_push(
              state,
              chunk,
              null,
              isLast ? last : 0,
            ),
          );
      }),
      decrypt: inChunks([24, CHUNK + 17], (header, send) => {
        const state = sodium.crypto_secretstream_xchacha20poly1305_init_pull(header, key);
        return (record, isLast) => {
          const result = sodium.crypto_secretstream_xchacha20poly1305_pull(state, record, null);
          if (!result || isLast !== (result.tag === last)) throw new Error('forged');
          send(result.message);
        };
      }),
    };
  },
};

const ours = (key: Bytes): Codec => ({
  encrypt: (input) => input.pipeThrough(encryptStream(key)),
  decrypt: (input) => input.pipeThrough(decryptStream(key)),
});

export const encryptedStreamTasks = (other: StreamLibrary): Task[] =>
  STEPS.map((step) => ({
    name: `stream-${step}`,
    sizes: [2 ** 20, 2 ** 27],
    ours: entryOf(step, `${step}Stream`, ours),
    peers: [AGE, other].map(({ library, version, call, start }) => ({
      ...{ library, version },
      ...entryOf(step, call, start),
    })),
  }));
