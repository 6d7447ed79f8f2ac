// ChaCha20-Poly1305, compared with the native libraries.

import {
  type CipherGCMTypes,
  createCipheriv,
  createDecipheriv,
  createSecretKey,
} from 'node:crypto';
import { chacha20poly1305 } from 'brwhash';
import { OPENSSL, requireCipher } from '../libraries/node.js';
import { load, versionOf } from '../packages.js';
import type { Bytes, Call, Peer, Reference } from '../peer.js';
import { NONCE } from '../references.js';
import {
  BUILT_IN,
  CIPHER_SIZES,
  type Cipher,
  cipherEntry,
  cipherPeer,
  cipherTasks,
  STEPS,
  type Step,
} from './ciphers.js';
import { type Task, warmUpCall } from './task.js';

const NAMES = { aes256gcm: 'aes-256-gcm', chacha20poly1305: 'chacha20-poly1305' };
const TAG = { authTagLength: 16 };

/**
 * Node returns the tag separately. Joining it to the ciphertext would be a copy, which is not
 * timed.
 */
function inNode(step: Step, algorithm: Cipher): Peer {
  const name = NAMES[algorithm] as CipherGCMTypes;
  function start(bytes: Bytes): Call {
    const key = createSecretKey(bytes);
    requireCipher(name);
    if (step === 'encrypt') {
      return (input) => {
        const cipher = createCipheriv(name, key, NONCE, TAG);
        const ciphertext = cipher.update(input);
        cipher.final();
        cipher.getAuthTag();
        return ciphertext;
      };
    }
    return (input) => {
      const cipher = createDecipheriv(name, key, NONCE, TAG);
      cipher.setAuthTag(input.subarray(-16));
      const plaintext = cipher.update(input.subarray(0, -16));
      cipher.final();
      return plaintext;
    };
  }
  const peer = cipherPeer(['node:crypto', OPENSSL], step, start, { algorithm });
  const whole = peer.reference as Reference;
  return { ...peer, reference: (key, message) => whole(key, message).subarray(0, message.length) };
}

/**
 * sodium-native only fills a given array. To get a new one, its users allocate from `Buffer`'s
 * pool.
 */
const inSodium = (step: Step, output?: 'given'): Peer =>
  cipherPeer(
    ['sodium-native', versionOf('sodium-native')],
    step,
    async (key) => {
      const sodium = (await load('sodium-native')).default;
      const crypt = sodium[`crypto_aead_chacha20poly1305_ietf_${step}`];
      return (input, given) => {
        const result = output ? given : Buffer.allocUnsafe(given.length);
        if (step === 'encrypt') crypt(result, input, null, null, NONCE, key);
        else crypt(result, null, input, null, NONCE, key);
        return result;
      };
    },
    output && { output },
  );

const intoArray = (step: Step): Task => ({
  name: `cipher-${step}-given`,
  sizes: CIPHER_SIZES,
  warmUp: warmUpCall,
  ours: cipherEntry(
    step,
    `chacha20poly1305.${step} with output`,
    (key) => {
      const crypt = chacha20poly1305[step];
      return (input, output) => crypt(key, NONCE, input, { output });
    },
    { output: 'given' },
  ),
  peers: [inSodium(step, 'given')],
});

export const NODE_CIPHER_TASKS: readonly Task[] = [
  ...cipherTasks((step) => [...BUILT_IN.map((cipher) => inNode(step, cipher)), inSodium(step)]),
  ...STEPS.map(intoArray),
];
