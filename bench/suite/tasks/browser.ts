// The tasks of a browser.
import { mac } from 'brwhash';
import { browserPlatform } from '../calls/browser.js';
import { callTasks } from '../calls/index.js';
import { PORTABLE, webCryptoHmac } from '../libraries/portable.js';
import type { Bytes, Call, Peer } from '../peer.js';
import { type Catalogue, EVERYTHING } from '../plan.js';
import { NONCE } from '../references.js';
import { BUILT_IN, type Cipher, cipherPeer, cipherTasks, type Step } from './ciphers.js';
import { encryptedStreamTasks, SECRETSTREAM } from './encrypted-streams.js';
import { PORTABLE_TASKS } from './portable.js';
import { lengthOf, onHmac, streamTask } from './streams.js';
import { asBytes, oncePerMessage, type Task } from './task.js';

/** A File on disk, which the browser reads in the same way as one that a user has picked. */
const fileOf = oncePerMessage(async (message) => {
  const folder = await navigator.storage.getDirectory();
  const handle = await folder.getFileHandle('message', { create: true });
  await new Blob([message]).stream().pipeTo(await handle.createWritable());
  return handle.getFile();
});

const hmacUnder = webCryptoHmac('SHA-256');

/** Each cipher's name, and the format of its key. */
const CIPHERS = {
  aes256gcm: ['AES-GCM', 'raw'],
  chacha20poly1305: ['ChaCha20-Poly1305', 'raw-secret'],
};

function inWebCrypto(step: Step, algorithm: Cipher): Peer {
  const [name, format] = CIPHERS[algorithm];
  const cipher = { name, iv: NONCE };
  async function start(bytes: Bytes): Promise<Call> {
    // TypeScript does not know `raw-secret` yet.
    const key = await crypto.subtle
      .importKey(format as 'raw', bytes, cipher, false, [step])
      .catch(() => {
        throw new Error(`this runtime has no ${name}`);
      });
    return (input) => crypto.subtle[step](cipher, key, input);
  }
  return cipherPeer(['WebCrypto', null], step, start, { algorithm });
}

const OTHERS: readonly Task[] = [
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
        start: () => async (message) => asBytes(await lengthOf((await fileOf(message)).stream())),
      },
    ],
  },
  streamTask({
    library: 'WebCrypto',
    version: null,
    ...onHmac("WebCrypto's HMAC", hmacUnder),
  }),
  ...encryptedStreamTasks(SECRETSTREAM),
];

/** `more` are peers that only a clone has. */
export function browserCatalogue(more: readonly Peer[]): Catalogue {
  const peers = [...PORTABLE, ...more];
  return {
    // A plan for a browser may be made in Node.
    backends: EVERYTHING.backends.filter((name) => !name.startsWith('native')),
    peers,
    calls: [
      ...callTasks(browserPlatform(peers)),
      ...cipherTasks((step) => BUILT_IN.map((cipher) => inWebCrypto(step, cipher))),
    ],
    others: [...PORTABLE_TASKS, ...OTHERS],
  };
}
