// Long input takes little memory: in `async`, in streams and in the command.
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { mac } from 'brwhash';
import { expect, test } from 'vitest';
import { key, workplace } from '../../support/command.js';
import { node, temporaryFolder } from '../../support/process.js';

const MIB = 2 ** 20;

test.each([
  ['a file', 'url'],
  ['a Node stream', 'fs.createReadStream(url)'],
  ["a file's Blob", 'await fs.openAsBlob(url)'],
  [
    'half a million chunks',
    '(async function* () { for (let i = 0; i < 2 ** 19; i++) yield kib; })()',
  ],
])('memory stays flat through 512 MiB of %s', (_, source) => {
  const url = pathToFileURL(join(temporaryFolder(), 'file'));
  writeFileSync(url, '');
  truncateSync(url, 512 * MIB);
  const program = `import fs from 'node:fs'; import { mac } from 'brwhash';
    const [url, kib] = [new URL(process.argv[1]), new Uint8Array(1024)];
    const { signal } = new AbortController(), before = process.memoryUsage.rss();
    let [length, peak] = [0, 0];
    await mac.async(new Uint8Array(32).fill(1), ${source}, { signal, onProgress(done) {
      length = done;
      if (done % 2 ** 17 === 0) peak = Math.max(peak, process.memoryUsage.rss());
    } });
    console.log(JSON.stringify([length, peak - before]));`;
  const [length, growth] = JSON.parse(
    node(['--input-type=module', '-e', program, url.href]).stdout,
  );
  expect(length).toBe(512 * MIB);
  expect(growth).toBeGreaterThan(0);
  expect(growth).toBeLessThan(128 * MIB);
});

test.each([
  ['signStream', 'verifyStream'],
  ['encryptStream', 'decryptStream'],
])('one piece of 1 GiB goes through %s and %s in flat memory', (write, read) => {
  // Pages that are never written take no memory.
  const program = `import { ${write}, ${read} } from 'brwhash/chunks';
    const key = new Uint8Array(32).fill(1);
    const source = ReadableStream.from([new Uint8Array(2 ** 30)]);
    let count = 0;
    for await (const piece of source.pipeThrough(${write}(key)).pipeThrough(${read}(key))) {
      if (count === 0) await new Promise((resolve) => setTimeout(resolve, 200));
      count += piece.length;
    }
    console.log(JSON.stringify([count, process.resourceUsage().maxRSS]));`;
  const [count, peak] = JSON.parse(node(['--input-type=module', '-e', program]).stdout);
  expect(count).toBe(2 ** 30);
  expect(peak).toBeLessThan(256 * 1024);
});

test.each(['brwhash long', 'brwhash < long', 'cat long | brwhash'])(
  '%s takes under 100 MiB for 1 GiB',
  (script) => {
    const report = "process.on('exit', () => console.error(process.resourceUsage().maxRSS));";
    const { pathOf, shell } = workplace({ long: '', 'peak.cjs': report });
    truncateSync(pathOf('long'), 1024 * MIB);
    const { stdout, stderr } = shell(script, { env: { NODE_OPTIONS: '--require ./peak.cjs' } });
    expect(stdout.slice(0, 32)).toBe(mac(key, new Uint8Array(1024 * MIB), 'hex'));
    expect(Number(stderr)).toBeGreaterThan(0);
    expect(Number(stderr)).toBeLessThan(100 * 1024);
  },
);

test.each([
  ['sign', 'verify'],
  ['encrypt', 'decrypt'],
])('5 GiB passes through %s and %s in under 150 MiB each', { tags: ['long'] }, (write, read) => {
  const report = "process.on('exit', () => console.error(process.resourceUsage().maxRSS));";
  const { pathOf, shell } = workplace({ long: '', 'peak.cjs': report });
  truncateSync(pathOf('long'), 5120 * MIB);
  const { status, stderr } = shell(`brwhash ${write} long | brwhash ${read} | cmp - long`, {
    env: { NODE_OPTIONS: '--require ./peak.cjs' },
  });
  const peaks = stderr.trim().split('\n').map(Number);
  expect([status, peaks.length], stderr).toEqual([0, 2]);
  expect(Math.max(...peaks)).toBeLessThan(150 * 1024);
});
