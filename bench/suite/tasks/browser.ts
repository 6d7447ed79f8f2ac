// The tasks that need a browser.
import { mac } from 'brwhash';
import type { Bytes } from '../peer.js';
import { NONCE } from '../references.js';
import { cipherEntry, cipherTasks } from './ciphers.js';
import { HKDF } from './hkdf.js';
import { onHmac, streamTask } from './streams.js';
import { asBytes, oncePerMessage, type Task } from './task.js';
import { tokenTasks } from './tokens.js';

/** A File on the disk, which the browser reads as it does one that a user has picked. */
const fileOf = oncePerMessage(async (message) => {
  const folder = await navigator.storage.getDirectory();
  const handle = await folder.getFileHandle('message', { create: true });
  await new Blob([message]).stream().pipeTo(await handle.createWritable());
  return handle.getFile();
});

async function hmacUnder(bytes: Bytes): Promise<(message: BufferSource) => Promise<ArrayBuffer>> {
  const hmac = { name: 'HMAC', hash: 'SHA-256' };
  const key = await crypto.subtle.importKey('raw', bytes, hmac, false, ['sign']);
  return (message) => crypto.subtle.sign('HMAC', key, message);
}

export const BROWSER_TASKS: readonly Task[] = [
  {
    name: 'async-file',
    sizes: [2 ** 28],
    ours: {
      algorithm: 'mac',
      call: 'mac.async(key, file)',
      start: (key) => async (message) => mac.async(key, await fileOf(message)),
    },
    peers: [
      {
        library: 'WebCrypto',
        version: null,
        algorithm: 'hmacSha256',
        call: "WebCrypto's HMAC of file.arrayBuffer()",
        async start(key) {
          const sign = await hmacUnder(key);
          return async (message) => sign(await (await fileOf(message)).arrayBuffer());
        },
      },
      {
        library: 'the browser',
        version: null,
        algorithm: 'mac',
        call: 'only reading file.stream()',
        reference: (_, message) => asBytes(message.length),
        start: () => async (message) => {
          const reader = (await fileOf(message)).stream().getReader();
          for (let count = 0; ; ) {
            const { value } = await reader.read();
            if (value === undefined) return asBytes(count);
            count += value.length;
          }
        },
      },
    ],
  },
  ...tokenTasks(),
  HKDF,
  ...cipherTasks((step) => ({
    library: 'WebCrypto',
    version: null,
    ...cipherEntry(step, `WebCrypto's ${step}`, async (bytes) => {
      const cipher = { name: 'ChaCha20-Poly1305', iv: NONCE };
      // TypeScript does not know this format yet.
      const key = await crypto.subtle.importKey('raw-secret' as 'raw', bytes, cipher, false, [
        step,
      ]);
      return (input) => crypto.subtle[step](cipher, key, input);
    }),
  })),
  streamTask({
    library: 'WebCrypto',
    version: null,
    ...onHmac("WebCrypto's HMAC", hmacUnder),
  }),
];
