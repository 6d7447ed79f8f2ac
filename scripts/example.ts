// npm run example: serves example/ on the loopback address, with a new key for each run.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { buildPackage } from './build/package.js';
import { root } from './shell.js';

await buildPackage();
const { mac } = await import('brwhash');
const { exampleServer } = await import('../example/server.js');

const html = readFileSync(join(root, 'example/index.html'), 'utf8');
const [script] = buildSync({
  entryPoints: [join(root, 'example/page.ts')],
  bundle: true,
  format: 'esm',
  write: false,
}).outputFiles;

const key = mac.generateKey();
const folder = mkdtempSync(join(tmpdir(), 'brwhash-example-'));
process.on('exit', () => rmSync(folder, { recursive: true }));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

const server = exampleServer({ key, folder, html, script: script.text }).listen(
  0,
  '127.0.0.1',
  () => {
    const { address, port } = server.address() as AddressInfo;
    console.log(`Open http://${address}:${port}/#${Buffer.from(key).toString('hex')}`);
    console.log(
      'The part after # is the secret key. Ctrl-C stops the server, and deletes the uploads.',
    );
  },
);
