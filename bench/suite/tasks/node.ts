// The tasks that need Node.
import { createHmac } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { hmacSha256, mac } from 'brwhash';
import { buildSync } from 'esbuild';
import { NODE_ONLY, OPENSSL } from '../libraries/node.js';
import type { Entry, Peer } from '../peer.js';
import { NODE_CIPHER_TASKS } from './ciphers-node.js';
import { COMMAND_TASKS } from './command.js';
import { fileOf, newFolder } from './folder.js';
import { SIGNING_TASKS } from './signing.js';
import { onHmac, streamTask } from './streams.js';
import { peerIn, type Task } from './task.js';

const hmacOfBytes = peerIn(NODE_ONLY, 'node:crypto', 'hmacSha256');

const hmacOfStream: Peer = {
  library: 'node:crypto',
  version: OPENSSL,
  algorithm: 'hmacSha256',
  call: "createHmac('sha256') over createReadStream",
  start: (key) => async (message) => {
    const hmac = createHmac('sha256', key);
    for await (const chunk of createReadStream(fileOf(message))) hmac.update(chunk);
    return hmac.digest();
  },
};

const short = (name: string, ours: Entry): Task => ({
  name: `short-${name}`,
  sizes: [64],
  ours,
  peers: hmacOfBytes,
});

const shortHasher = (hash: typeof mac | typeof hmacSha256): Task =>
  short(`hasher-${hash.name}`, {
    algorithm: hash.name,
    call: `prepared ${hash.name}: create().update(message).digest()`,
    start(key) {
      const prepared = hash.withKey(key);
      return (message) => prepared.create().update(message).digest();
    },
  });

/** The package as a bundler leaves it: without its addon. */
function bundled(): Promise<typeof import('brwhash')> {
  const outfile = join(newFolder(), 'bundle.mjs');
  const stdin = { contents: "export * from 'brwhash';", resolveDir: import.meta.dirname };
  buildSync({ stdin, outfile, bundle: true, format: 'esm', platform: 'node', tsconfigRaw: {} });
  return import(pathToFileURL(outfile).href);
}

export const NODE_TASKS: readonly Task[] = [
  {
    name: 'async-file',
    sizes: [2 ** 28],
    ours: {
      algorithm: 'mac',
      call: 'mac.async(key, fileUrl)',
      start: (key) => (message) => mac.async(key, pathToFileURL(fileOf(message))),
    },
    peers: [hmacOfStream],
  },
  {
    name: 'async-node-stream',
    sizes: [2 ** 24],
    ours: {
      algorithm: 'mac',
      call: 'mac.async(key, createReadStream(file))',
      start: (key) => (message) => mac.async(key, createReadStream(fileOf(message))),
    },
    peers: [hmacOfStream],
  },
  short('raw-key', {
    algorithm: 'mac',
    call: 'mac(key, message)',
    start: (key) => (message) => mac(key, message),
  }),
  short('prepared-key', {
    algorithm: 'mac',
    call: 'prepared mac',
    start: (key) => mac.withKey(key),
  }),
  ...[mac, hmacSha256].map(shortHasher),
  ...SIGNING_TASKS,
  ...NODE_CIPHER_TASKS,
  streamTask({
    library: 'node:crypto',
    version: OPENSSL,
    ...onHmac(
      'createHmac',
      (key) => (message) => createHmac('sha256', key).update(message).digest(),
    ),
  }),
  {
    name: 'bundle',
    sizes: [2 ** 20],
    backend: 'wasm-simd128',
    ours: {
      algorithm: 'hmacSha256',
      call: 'hmacSha256(key, message) in a bundle, with no addon',
      async start(key) {
        const { hmacSha256: inBundle } = await bundled();
        return (message) => inBundle(key, message);
      },
    },
    peers: hmacOfBytes,
  },
  ...COMMAND_TASKS,
];
