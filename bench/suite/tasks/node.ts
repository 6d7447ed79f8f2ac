// The tasks of Node, Bun and Deno.

import { createHmac } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mac } from 'brwhash';
import { callTasks } from '../calls/index.js';
import { nodePlatform } from '../calls/node.js';
import { NODE_ONLY, OPENSSL } from '../libraries/node.js';
import { PORTABLE } from '../libraries/portable.js';
import { load } from '../packages.js';
import type { Peer } from '../peer.js';
import { type Catalogue, EVERYTHING } from '../plan.js';
import { NODE_CIPHER_TASKS } from './ciphers-node.js';
import { COMMAND_TASKS } from './command.js';
import { ENCRYPTING_COMMAND_TASKS } from './command-encrypt.js';
import { encryptedStreamTasks } from './encrypted-streams.js';
import { ON_NODE_CRYPTO } from './encrypted-streams-node.js';
import { fileOf, newFolder } from './folder.js';
import { PORTABLE_TASKS } from './portable.js';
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

/** The package as a bundler leaves it: without its addon. */
async function bundled(): Promise<typeof import('brwhash')> {
  const { buildSync } = await load('esbuild');
  const outfile = join(newFolder(), 'bundle.mjs');
  const stdin = { contents: "export * from 'brwhash';", resolveDir: import.meta.dirname };
  buildSync({ stdin, outfile, bundle: true, format: 'esm', platform: 'node', tsconfigRaw: {} });
  return import(pathToFileURL(outfile).href);
}

const OTHERS: readonly Task[] = [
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
  streamTask({
    library: 'node:crypto',
    version: OPENSSL,
    ...onHmac(
      'createHmac',
      (key) => (message) => createHmac('sha256', key).update(message).digest(),
    ),
  }),
  ...encryptedStreamTasks(ON_NODE_CRYPTO),
];

const ONLY_IN_NODE: readonly Task[] = [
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
  ...ENCRYPTING_COMMAND_TASKS,
];

/** `more` are peers that only a clone has. */
export function nodeCatalogue(more: readonly Peer[], isNode = true): Catalogue {
  const peers = [...NODE_ONLY, ...PORTABLE, ...more];
  return {
    backends: EVERYTHING.backends,
    peers,
    calls: [...callTasks(nodePlatform(peers)), ...NODE_CIPHER_TASKS],
    others: [...PORTABLE_TASKS, ...OTHERS, ...(isNode ? ONLY_IN_NODE : [])],
  };
}
