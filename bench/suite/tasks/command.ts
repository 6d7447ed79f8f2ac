// The command, timed from its start to its exit, against other commands.
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { mac, sha256 } from 'brwhash';
import manifest from '../../../package.json' with { type: 'json' };
import type { Bytes, Entry, Peer, Reference } from '../peer.js';
import { FOREIGN } from '../references.js';
import { fileOf, newFolder } from './folder.js';
import { oncePerMessage, type Task } from './task.js';

const MANIFEST = createRequire(import.meta.url).resolve('brwhash/package.json');
export const COMMAND = join(dirname(MANIFEST), manifest.bin.brwhash);

const hex = (bytes: Uint8Array): string => Buffer.from(bytes).toString('hex');

/** Returns what the program prints. The program must succeed. */
async function run(name: string, key: Bytes, args: string[], cwd?: string): Promise<string> {
  const [program, ...first] = name === 'brwhash' ? [process.execPath, COMMAND] : [name];
  const options = { cwd, env: { ...process.env, BRWHASH_KEY: hex(key) }, maxBuffer: Infinity };
  return (await promisify(execFile)(program, [...first, ...args], options)).stdout;
}

const digestIn = (line: string): Uint8Array => Buffer.from(line.replace(/^\\/, ''), 'hex');

const ONE_FILE: Task = {
  name: 'command-file',
  sizes: [2 ** 10, 2 ** 28],
  ours: {
    algorithm: 'mac',
    call: 'brwhash FILE',
    start: (key) => async (message) => digestIn(await run('brwhash', key, [fileOf(message)])),
  },
  peers: [
    {
      library: 'openssl',
      version: null,
      algorithm: 'hmacSha256',
      call: 'openssl dgst -sha256 -mac hmac',
      async start(key) {
        await run('openssl', key, ['version']);
        const args = ['dgst', '-sha256', '-mac', 'hmac', '-macopt', `hexkey:${hex(key)}`, '-r'];
        return async (message) => digestIn(await run('openssl', key, [...args, fileOf(message)]));
      },
    },
  ],
};

/** Cuts the message into pairs of files, where each pair totals `longest` bytes. */
function piecesOf(message: Bytes, longest = 8192): Bytes[] {
  const pieces: Bytes[] = [];
  for (let at = 0; at < message.length; at += longest) {
    const cut = at + ((pieces.length * 2531) % longest);
    pieces.push(message.subarray(at, cut), message.subarray(cut, at + longest));
  }
  return pieces;
}

/** A file's name is its index. */
const treeOf = oncePerMessage((message) => {
  const [folder, pieces] = [newFolder(), piecesOf(message)];
  for (const [i, piece] of pieces.entries()) writeFileSync(join(folder, `${i}`), piece);
  return { folder, names: pieces.map((_, i) => `${i}`) };
});

function onManyFiles(name: string, algorithm: string, digestOf: Reference, checks: boolean): Entry {
  const lineOf = (key: Bytes, piece: Bytes, i: number): string =>
    checks ? `${i}: OK\n` : `${hex(digestOf(key, piece))}  ${i}\n`;
  return {
    algorithm,
    call: `${name} ${checks ? '--check LIST' : 'FILE…'}, up to 8 KiB a file`,
    reference: (key, message) =>
      Buffer.from(
        piecesOf(message)
          .map((piece, i) => lineOf(key, piece, i))
          .join(''),
      ),
    async start(key) {
      await run(name, key, ['--version']);
      const argumentsFor = oncePerMessage(async (message) => {
        const { folder, names } = treeOf(message);
        if (checks) writeFileSync(join(folder, name), await run(name, key, names, folder));
        return checks ? ['--check', name] : names;
      });
      return async (message) => {
        const printed = await run(name, key, await argumentsFor(message), treeOf(message).folder);
        // Without the seal.
        return Buffer.from(printed.split('#')[0]);
      };
    },
  };
}

function manyFiles(name: string, checks: boolean): Task {
  const peer = (library: string, algorithm: string, digestOf: Reference): Peer => ({
    library,
    version: null,
    ...onManyFiles(library, algorithm, digestOf, checks),
  });
  return {
    name,
    // 20,480 files.
    sizes: [80 * 2 ** 20],
    ours: onManyFiles('brwhash', 'mac', (key, piece) => mac(key, piece), checks),
    peers: [
      peer('sha256sum', 'sha256', (_, piece) => sha256(piece)),
      peer('b3sum', 'unkeyedBlake3', FOREIGN.unkeyedBlake3.reference),
    ],
  };
}

/** 20,000 files of 0 to 50,000 bytes for each 500 MB, in folders of 100. Their names are in order. */
function filesOf(message: Bytes): [name: string, piece: Bytes][] {
  return piecesOf(message, 50_000).map((piece, i) => {
    const digits = `${i}`.padStart(6, '0');
    return [`tree/${digits.slice(0, 4)}/${digits.slice(4)}`, piece];
  });
}

const foldersOf = oncePerMessage((message) => {
  const [folder, files] = [newFolder(), filesOf(message)];
  for (const [name, piece] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), piece);
  }
  return { folder, names: files.map(([name]) => name) };
});

/** The peers cannot walk a folder, so they are given the file names. */
function onTree(name: string, algorithm: string, digestOf: Reference): Entry {
  const walks = name === 'brwhash';
  return {
    algorithm,
    call: `${name} ${walks ? '-r FOLDER' : 'FILE…'}, 25 kB a file on average`,
    reference: (key, message) =>
      Buffer.from(
        filesOf(message)
          .map(([file, piece]) => `${hex(digestOf(key, piece))}  ${file}\n`)
          .join(''),
      ),
    async start(key) {
      await run(name, key, ['--version']);
      return async (message) => {
        const { folder, names } = foldersOf(message);
        const printed = await run(name, key, walks ? ['-r', 'tree'] : names, folder);
        return Buffer.from(printed.replace(/^#.*\n/gm, ''));
      };
    },
  };
}

const TREE: Task = {
  name: 'command-tree',
  sizes: [2 ** 18, 477 * 2 ** 20],
  ours: onTree('brwhash', 'mac', (key, piece) => mac(key, piece)),
  peers: [
    {
      library: 'sha256sum',
      version: null,
      ...onTree('sha256sum', 'sha256', (_, piece) => sha256(piece)),
    },
    {
      library: 'b3sum',
      version: null,
      ...onTree('b3sum', 'unkeyedBlake3', FOREIGN.unkeyedBlake3.reference),
    },
  ],
};

export const COMMAND_TASKS: readonly Task[] = [
  ONE_FILE,
  manyFiles('command-tag-many', false),
  manyFiles('command-check-many', true),
  TREE,
];
