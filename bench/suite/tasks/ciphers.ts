// ChaCha20-Poly1305, compared with the libraries that run anywhere. No ciphertext leaves the suite,
// so reusing one nonce is harmless.

import { chacha20poly1305 } from 'brwhash';
import { load, loadSodium, type Version, versionOf } from '../packages.js';
import type { Bytes, Call, Entry, Peer } from '../peer.js';
import { FOREIGN, NONCE } from '../references.js';
import { ownedName } from '../words.js';
import { oncePerMessage, type Task, warmUpCall } from './task.js';

export const STEPS = ['encrypt', 'decrypt'] as const;
export type Step = (typeof STEPS)[number];

export const CIPHER_SIZES = [64, 300, 2 ** 10, 17_000, 70_000, 260_000, 2 ** 20];

/** Makes a library's call under a key. Its `output` is an array of the result's length. */
type Start = (key: Bytes) => Crypt | Promise<Crypt>;
type Crypt = (input: Bytes, output: Bytes) => ReturnType<Call>;

/** The ciphers that a runtime has built in. AES-GCM comes first, as the one that people use. */
export const BUILT_IN = ['aes256gcm', 'chacha20poly1305'] as const;
export type Cipher = (typeof BUILT_IN)[number];

interface Form {
  readonly algorithm?: Cipher;
  readonly output?: 'given';
}

/** The input and the output are created during the untimed call that checks the result. */
export function cipherEntry(step: Step, call: string, start: Start, form: Form = {}): Entry {
  const { algorithm = 'chacha20poly1305', output } = form;
  const encrypted = (key: Bytes, message: Bytes): Bytes =>
    Uint8Array.from(FOREIGN[algorithm].reference(key, message));
  return {
    algorithm,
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

export function cipherPeer(
  [library, version]: [string, Version],
  step: Step,
  start: Start,
  form: Form = {},
): Peer {
  const entry = cipherEntry(step, '', start, form);
  return { library, version, ...entry, call: ownedName({ library, ...entry }) };
}

const portablePeers = (step: Step): Peer[] => [
  cipherPeer(['libsodium.js', versionOf('libsodium-wrappers-sumo')], step, async (key) => {
    const sodium = await loadSodium();
    return step === 'encrypt'
      ? (input) => sodium.crypto_aead_chacha20poly1305_ietf_encrypt(input, null, null, NONCE, key)
      : (input) => sodium.crypto_aead_chacha20poly1305_ietf_decrypt(null, input, null, NONCE, key);
  }),
  cipherPeer(['noble', versionOf('@noble/ciphers')], step, async (key) => {
    const { chacha20poly1305: noble } = await load('@noble/ciphers/chacha.js');
    return (input) => noble(key, NONCE)[step](input);
  }),
];

/** The tasks in which each call returns a new array. */
export const cipherTasks = (platform: (step: Step) => Peer[]): Task[] =>
  STEPS.map((step) => ({
    name: `cipher-${step}`,
    sizes: CIPHER_SIZES,
    warmUp: warmUpCall,
    ours: cipherEntry(step, `chacha20poly1305.${step}`, (key) => {
      const crypt = chacha20poly1305[step];
      return (input) => crypt(key, NONCE, input);
    }),
    peers: [...portablePeers(step), ...platform(step)],
  }));
