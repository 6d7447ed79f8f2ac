// ChaCha20-Poly1305, beside the native libraries.
import { createCipheriv, createDecipheriv, createSecretKey } from 'node:crypto';
import { chacha20poly1305 } from 'brwhash';
import { OPENSSL } from '../libraries/node.js';
import { type Peer, VERSIONS } from '../peer.js';
import { NONCE } from '../references.js';
import { CIPHER_SIZES, cipherEntry, cipherTasks, STEPS, type Step } from './ciphers.js';
import type { Task } from './task.js';

const NAME = 'chacha20-poly1305';
const TAG = { authTagLength: 16 };

/** It gives the tag apart. Joining it to the ciphertext would be a copy, which is not timed. */
function inNode(step: Step): Peer {
  const entry = cipherEntry(step, `node:crypto's ${step}`, (bytes) => {
    const key = createSecretKey(bytes);
    if (step === 'encrypt') {
      return (input) => {
        const cipher = createCipheriv(NAME, key, NONCE, TAG);
        const ciphertext = cipher.update(input);
        cipher.final();
        cipher.getAuthTag();
        return ciphertext;
      };
    }
    return (input) => {
      const cipher = createDecipheriv(NAME, key, NONCE, TAG);
      cipher.setAuthTag(input.subarray(-16));
      const plaintext = cipher.update(input.subarray(0, -16));
      cipher.final();
      return plaintext;
    };
  });
  const whole = entry.reference as NonNullable<Peer['reference']>;
  return {
    library: 'node:crypto',
    version: OPENSSL,
    ...entry,
    reference: (key, message) => whole(key, message).subarray(0, message.length),
  };
}

function inSodium(step: Step): Peer {
  const name = `crypto_aead_chacha20poly1305_ietf_${step}` as const;
  return {
    library: 'sodium-native',
    version: VERSIONS['sodium-native'],
    ...cipherEntry(
      step,
      `sodium-native's ${step}`,
      async (key) => {
        const crypt = (await import('sodium-native')).default[name];
        return (input, output) => {
          if (step === 'encrypt') crypt(output, input, null, null, NONCE, key);
          else crypt(output, null, input, null, NONCE, key);
          return output;
        };
      },
      'given',
    ),
  };
}

const intoArray = (step: Step): Task => ({
  name: `cipher-${step}-given`,
  sizes: CIPHER_SIZES,
  ours: cipherEntry(
    step,
    `chacha20poly1305.${step} with output`,
    (key) => {
      const crypt = chacha20poly1305[step];
      return (input, output) => crypt(key, NONCE, input, { output });
    },
    'given',
  ),
  peers: [inSodium(step)],
});

export const NODE_CIPHER_TASKS: readonly Task[] = [...cipherTasks(inNode), ...STEPS.map(intoArray)];
