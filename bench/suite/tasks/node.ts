// The tasks that need files or processes. A file has just been written, so it is in the cache.
import { execFile } from 'node:child_process';
import { createHmac } from 'node:crypto';
import { createReadStream, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { mac } from 'brwhash';
import manifest from '../../../package.json' with { type: 'json' };
import { OPENSSL } from '../libraries/node.js';
import type { Peer } from '../peer.js';
import { oncePerMessage, type Task } from './task.js';

const COMMAND = join(import.meta.dirname, '../../..', manifest.bin.brwhash);
const LARGE = 2 ** 28;

const fileOf = oncePerMessage((message) => {
  const folder = mkdtempSync(join(tmpdir(), 'brwhash-'));
  process.on('exit', () => rmSync(folder, { recursive: true }));
  const file = join(folder, 'message');
  // Flushed now, so that the disk is idle while the file is timed.
  writeFileSync(file, message, { flush: true });
  return file;
});

const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

/** Runs a program whose output starts with a digest in hex. */
async function digestFrom(program: string, args: string[], env = {}): Promise<Uint8Array> {
  const { stdout } = await promisify(execFile)(program, args, { env: { ...process.env, ...env } });
  return Buffer.from(stdout.replace(/^\\/, ''), 'hex');
}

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

export const NODE_TASKS: readonly Task[] = [
  {
    name: 'async-file',
    sizes: [LARGE],
    ours: {
      algorithm: 'mac',
      call: 'mac.async(key, fileUrl)',
      start: (key) => (message) => mac.async(key, pathToFileURL(fileOf(message))),
    },
    peer: hmacOfStream,
  },
  {
    name: 'async-node-stream',
    sizes: [2 ** 24],
    ours: {
      algorithm: 'mac',
      call: 'mac.async(key, createReadStream(file))',
      start: (key) => (message) => mac.async(key, createReadStream(fileOf(message))),
    },
    peer: hmacOfStream,
  },
  {
    name: 'command',
    sizes: [2 ** 10, LARGE],
    ours: {
      algorithm: 'mac',
      call: 'brwhash FILE',
      start: (key) => (message) =>
        digestFrom(process.execPath, [COMMAND, fileOf(message)], { BRWHASH_KEY: hex(key) }),
    },
    peer: {
      library: 'openssl',
      version: null,
      algorithm: 'hmacSha256',
      call: 'openssl dgst -sha256 -mac hmac',
      async start(key) {
        await promisify(execFile)('openssl', ['version']);
        const args = ['dgst', '-sha256', '-mac', 'hmac', '-macopt', `hexkey:${hex(key)}`, '-r'];
        return (message) => digestFrom('openssl', [...args, fileOf(message)]);
      },
    },
  },
];
