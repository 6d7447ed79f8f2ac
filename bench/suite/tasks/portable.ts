// The tasks that run in every runtime.
import { type Algorithm, algorithms, hmacSha256, mac, siphash24 } from 'brwhash';
import { mac as macInJs } from 'brwhash/js';
import { PORTABLE } from '../libraries/portable.js';
import type { Bytes, Reference } from '../peer.js';
import { oncePerMessage, ourOther, peerIn, type Task } from './task.js';

const PIECE = 32;

const piecesOf = oncePerMessage((message) =>
  Array.from({ length: Math.ceil(message.length / PIECE) }, (_, i) =>
    message.subarray(i * PIECE, (i + 1) * PIECE),
  ),
);

function batch(hash: Algorithm): Task {
  const { name, outputLength } = hash;
  const all: Reference = (key, message) => {
    const digests = new Uint8Array(piecesOf(message).length * outputLength);
    for (const [i, piece] of piecesOf(message).entries()) {
      digests.set(hash(key, piece), i * outputLength);
    }
    return digests;
  };
  return {
    name: `batch-${name}`,
    sizes: [2 ** 14],
    ours: {
      algorithm: name,
      call: `${name}.batch, ${PIECE} B a message`,
      reference: all,
      start: (key) => (message) => hash.batch(key, piecesOf(message)),
    },
    peers: [
      ourOther({
        algorithm: name,
        call: `${name} in a loop`,
        reference: (key, message) => all(key, message).slice(-outputLength),
        start: (key) => (message) => {
          let last: Uint8Array = message;
          for (const piece of piecesOf(message)) last = hash(key, piece);
          return last;
        },
      }),
    ],
  };
}

/** `async` of bytes in memory, compared with WebCrypto's asynchronous call. */
function againstWebCrypto(name: 'mac' | 'hmacSha256' | 'sha256', sizes: number[]): Task {
  const isKeyed = name !== 'sha256';
  return {
    name: `async-${name}`,
    sizes,
    ours: {
      algorithm: name,
      call: `${name}.async(${isKeyed ? 'key, ' : ''}bytes)`,
      start: (key) =>
        isKeyed ? (message) => algorithms[name].async(key, message) : algorithms[name].async,
    },
    peers: peerIn(PORTABLE, 'WebCrypto', name === 'mac' ? 'hmacSha256' : name),
  };
}

const blobOf = oncePerMessage((message: Bytes) => new Blob([message]));

export const PORTABLE_TASKS: readonly Task[] = [
  ...[mac, hmacSha256, siphash24].map(batch),
  {
    name: 'js',
    sizes: [2 ** 10, 2 ** 20],
    backend: 'js',
    // Its functions are long, and V8 is slow to optimise them.
    warmUp: () => 500,
    ours: {
      algorithm: 'mac',
      call: 'preparedKey(message) of brwhash/js',
      start: (key) => macInJs.withKey(key),
    },
    peers: peerIn(PORTABLE, 'noble', 'hmacSha256'),
  },
  againstWebCrypto('mac', [2 ** 10, 2 ** 16]),
  againstWebCrypto('hmacSha256', [2 ** 20]),
  againstWebCrypto('sha256', [2 ** 20]),
  {
    name: 'async-bytes',
    sizes: [2 ** 24],
    ours: {
      algorithm: 'mac',
      call: 'mac.async(key, bytes)',
      start: (key) => (message) => mac.async(key, message),
    },
    peers: [
      ourOther({
        algorithm: 'mac',
        call: 'mac(key, bytes)',
        start: (key) => (message) => mac(key, message),
      }),
    ],
  },
  {
    name: 'async-blob',
    sizes: [2 ** 24],
    ours: {
      algorithm: 'mac',
      call: 'mac.async(key, blob)',
      start: (key) => (message) => mac.async(key, blobOf(message)),
    },
    peers: [
      ourOther({
        algorithm: 'mac',
        call: 'mac(key, await blob.arrayBuffer())',
        start: (key) => async (message) => mac(key, await blobOf(message).arrayBuffer()),
      }),
    ],
  },
];
