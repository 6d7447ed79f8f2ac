// npm run example: serves example/ on the loopback address, with a new key for each run.
import { tmpdir } from 'node:os';
import { bundle } from './build/dashboard.js';
import { buildPackage } from './build/package.js';
import { listen } from './serve.js';
import { readText, temporaryFolder } from './shell.js';

await buildPackage();
const { mac } = await import('brwhash');
const { exampleServer } = await import('../example/server.js');

const key = mac.generateKey();
const folder = temporaryFolder(`${tmpdir()}/brwhash-example-`);
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());

const [html, script] = [readText('example/index.html'), bundle('example/page.ts', 'esm')];
const origin = await listen(exampleServer({ key, folder, html, script }));
console.log(`Open ${origin}/#${Buffer.from(key).toString('hex')}
The part after # is the secret key. Ctrl-C stops the server, and deletes the uploads.`);
