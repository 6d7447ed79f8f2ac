// ChaCha20-Poly1305, beside the libraries that run anywhere. No ciphertext leaves the suite, so one
// nonce does no harm.
import { chacha20poly1305 as noble } from '@noble/ciphers/chacha.js';
import { chacha20poly1305 } from 'brwhash';
import { type Bytes, type Call, type Entry, type Peer, VERSIONS } from '../peer.js';
import { NONCE } from '../references.js';
import { oncePerMessage, type Task } from './task.js';

export const STEPS = ['encrypt', 'decrypt'] as const;
export type Step = (typeof STEPS)[number];

export const CIPHER_SIZES = [64, 2 ** 10, 2 ** 20];

/** Makes a library's call under a key. Its `output` is an array of the result's length. */
type Start = (key: Bytes) => Crypt | Promise<Crypt>;
type Crypt = (input: Bytes, output: Bytes) => ReturnType<Call>;

/** The input and the output are made in the call that is checked, and are not timed. */
export function cipherEntry(step: Step, call: string, start: Start, output?: 'given'): Entry {
  const encrypted = (key: Bytes, message: Bytes): Bytes =>
    Uint8Array.from(noble(key, NONCE).encrypt(message));
  return {
    algorithm: 'chacha20poly1305',
    call,
    ...(output && { output }),
    reference: step === 'encrypt' ? encrypted : (_, message) => message,
    async start(key) {
      const crypt = await start(key);
      const arraysOf = oncePerMessage((message): [Bytes, Bytes] =>
        step === 'encrypt'
          ? [message, new Uint8Array(new ArrayBuffer(message.length + 16))]
          : [encrypted(key, message), new Uint8Array(new ArrayBuffer(message.length))],
      );
      return (message) => {
        const arrays = arraysOf(message);
        return crypt(arrays[0], arrays[1]);
      };
    },
  };
}

function portablePeers(step: Step): Peer[] {
  return [
    {
      library: 'libsodium.js',
      version: VERSIONS['libsodium-wrappers-sumo'],
      ...cipherEntry(step, `libsodium.js's ${step}`, async (key) => {
        const { default: sodium } = await import('libsodium-wrappers-sumo');
        await sodium.ready;
        return step === 'encrypt'
          ? (input) =>
              sodium.crypto_aead_chacha20poly1305_ietf_encrypt(input, null, null, NONCE, key)
          : (input) =>
              sodium.crypto_aead_chacha20poly1305_ietf_decrypt(null, input, null, NONCE, key);
      }),
    },
    {
      library: 'noble',
      version: VERSIONS['@noble/ciphers'],
      ...cipherEntry(step, `noble's ${step}`, (key) => (input) => noble(key, NONCE)[step](input)),
    },
  ];
}

/** Into new bytes. */
export const cipherTasks = (platform: (step: Step) => Peer): Task[] =>
  STEPS.map((step) => ({
    name: `cipher-${step}`,
    sizes: CIPHER_SIZES,
    ours: cipherEntry(step, `chacha20poly1305.${step}`, (key) => {
      const crypt = chacha20poly1305[step];
      return (input) => crypt(key, NONCE, input);
    }),
    peers: [...portablePeers(step), platform(step)],
  }));
