// npm run bench, and npm run bench:native. No speed is asserted.

import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { algorithms } from 'brwhash';
import { backends } from 'brwhash/backends';
import { expect, test } from 'vitest';
import { parseResults } from '../../bench/suite/results.ts';
import { byDepth, skipOtherHost } from '../support/depth.js';
import { node, skipWithout, temporaryFolder } from '../support/process.js';
import { provided } from '../support/provided.js';
import { SAMPLE, SAMPLE_PATH } from '../support/results.js';

const bench = (args, folder) =>
  node(['scripts/run.js', 'bench', ...args], { env: { INIT_CWD: folder } });

function measure(...args) {
  const folder = temporaryFolder();
  const ran = bench([...args, '--rounds', '3', '--time', '1', '--json', 'a file.json'], folder);
  expect(ran.status, ran.stderr).toBe(0);
  return { ...ran, results: parseResults(readFileSync(join(folder, 'a file.json'))) };
}

/** .ci/run does not build the Rust peers, so there they may be missing. */
const isExpected = byDepth({ ci: (name) => !name.includes('Rust '), all: () => true });

const distinct = (lines, member) => [...new Set(lines.map((line) => line[member]))].sort();

const EVERYWHERE = [
  ...['WebCrypto', 'libsodium.js', 'noble', 'hash-wasm', 'highwayhasher Wasm', 'siphash24'],
  ...['blake3', 'poly1305', 'ghash', 'sha2', 'highway', 'siphasher'].map(
    (crate) => `Rust ${crate}`,
  ),
];
const IN_NODE = ['node:crypto', 'sodium-native', 'highwayhasher addon', '@napi-rs/blake-hash'];
const WASM = backends.filter(({ name }) => name.startsWith('wasm'));

test.each([
  ['Node', [], backends, [...EVERYWHERE, ...IN_NODE]],
  ['Chromium', ['--browser'], WASM, EVERYWHERE],
])('in %s, the whole registry is timed beside every peer', (runtime, args, hosts, libraries) => {
  const { results, stdout, stderr } = measure(...args, '--size', '100');
  const { lines, skipped } = results;
  expect(results).toMatchObject({ runtime: { name: runtime }, backend: hosts[0].name });
  expect(stdout).toContain(`on ${results.machine.cpu}`);
  expect(stderr).toMatch(/\d+% Keyed hashes, 100 B/);

  const ours = lines.filter(({ backend, output }) => backend !== null && output === 'new');
  expect(ours.map(({ algorithm, backend, kind }) => [algorithm, backend, kind]).sort()).toEqual(
    Object.values(algorithms)
      .flatMap(({ name, kind }) => hosts.map((host) => [name, host.name, kind]))
      .sort(),
  );
  // The only peer of siphash13 is a crate.
  const withPeers = ours.filter(
    ({ algorithm }) => algorithm !== 'siphash13' || isExpected('Rust '),
  );
  expect(withPeers.filter(({ peers }) => peers.length === 0)).toEqual([]);
  // This addon is built for a few systems only.
  const absent = skipped.filter(({ id }) => id.includes('highwayhasher addon'));
  expect(skipped.filter(({ id }) => isExpected(id))).toEqual(absent);
  expect(distinct(lines, 'library').filter(isExpected)).toEqual(
    ['brwhash', ...libraries]
      .filter((name) => isExpected(name) && !absent[0]?.id.includes(name))
      .sort(),
  );
  expect(lines.map(({ id }) => id)).toContain('blake3/hash-wasm/new');
  const rivals = lines.filter(({ id }) => ours[0].peers.includes(id));
  expect(distinct(rivals, 'algorithm')).toEqual(['blake3', 'gmac', 'hmacSha256']);
  const withNonce = lines.filter(({ needsNonce }) => needsNonce);
  expect(withNonce).toEqual(lines.filter(({ algorithm }) => algorithm === 'gmac'));
  expect(stdout).toMatch(/gmac, WebCrypto +\| MAC, needs a nonce/);
});

test('filters pick algorithms, back ends, peers and sizes', () => {
  const { lines } = measure(
    ...['--algorithm', 'MAC,siphash', '--backend', 'wasm-sc', '--peer', 'libsodium'],
    ...['--size', '1k,3', '--size', '64 B'],
  ).results;
  expect(lines.map(({ id }) => id)).toEqual([
    'mac/wasm-scalar/new',
    'hmacSha256/libsodium.js/new',
    'siphash24/wasm-scalar/new',
    'siphash13/wasm-scalar/new',
    'siphash24/libsodium.js/new',
  ]);
  for (const { points } of lines) {
    expect(points.map(({ bytes }) => bytes)).toEqual([3, 64, 1024]);
    for (const { low, nanoseconds, high, rounds } of points) {
      const [least, middle, most] = rounds.toSorted((a, b) => a - b);
      const rising = [least, low, nanoseconds, high, most];
      expect(nanoseconds).toBe(middle);
      expect(rising).toEqual(rising.toSorted((a, b) => a - b));
    }
  }
});

const OTHERS = [
  ...['batch-mac', 'batch-hmacSha256', 'batch-siphash24', 'js'],
  ...['async-mac', 'async-hmacSha256', 'async-sha256', 'async-bytes', 'async-blob', 'async-file'],
  'stream-verify',
];
/** Between them, these use each of a runtime's peers. */
const CALLS = [
  ...['sign-token-verify', 'seal-token-open-emoji', 'sign-url-sign', 'sign-fields'],
  ...['text-hmacSha256-accent', 'verify-hmacSha256', 'updates-sha256', 'hkdf', 'decode-base64'],
  ...['cipher-seal', 'cipher-encrypt', 'cipher-decrypt'],
];
const COMMANDS = ['command-file', 'command-tag-many', 'command-check-many', 'command-tree'];

/** A machine may lack these commands, and some runtimes have no ChaCha20-Poly1305. */
const MAY_LACK = /\/(openssl|sha256sum|b3sum)\/|^chacha20poly1305\/(node:crypto|WebCrypto)/;

test.for([
  ['Chromium', 'chromium', []],
  ['Firefox', 'firefox', []],
  ['Node', 'node', ['async-node-stream', 'cipher-encrypt-given', 'bundle', ...COMMANDS]],
  ['Bun', 'bun', ['async-node-stream']],
  ['Deno', 'deno', ['async-node-stream']],
])(
  'in %s, each task gives the right result beside its rival',
  ([name, runtime, more], { skip }) => {
    // All the tasks take most of a minute in each runtime.
    skipOtherHost(skip, name !== 'Chromium');
    if (name === 'Firefox') provided(runtime, skip);
    const words = byDepth({ ci: [...OTHERS, ...CALLS], all: ['all'] });
    const { results } = measure(...words, '--runtime', runtime, '--size', '100');
    expect(results.runtime.name).toBe(name);
    const ours = results.lines.filter(({ backend }) => backend !== null);
    expect(ours.map(({ task }) => task)).toEqual(
      expect.arrayContaining([...OTHERS, ...CALLS, ...more]),
    );
    const elsewhere = { js: 'js', bundle: 'wasm-simd128' };
    for (const { task, backend } of ours) expect(backend).toBe(elsewhere[task] ?? results.backend);
    expect(results.skipped.filter(({ id }) => isExpected(id) && !MAY_LACK.test(id))).toEqual([]);
    const unmatched = ours.filter(({ peers }) => peers.length === 0);
    expect(
      unmatched.filter(({ task }) => !results.skipped.some(({ id }) => id.endsWith(task))),
    ).toEqual([]);
  },
);

test('the output of tasks ends with the worst ratios, the worst first', () => {
  const { stdout } = measure('batch-mac', 'decode', '--runtime', 'bun', '--size', '100,300');
  expect(stdout).toMatch(/^# Bun \d/);
  expect(stdout).toMatch(/^\| batch-mac .* 100 B .* mac in a loop .*\d×/m);
  expect(stdout).not.toContain('## MACs');
  const last = stdout.split('\n## ').at(-1);
  expect(last).toMatch(/^The worst ratios/);
  const ratios = last.match(/[\d.]+(?=×)/g).map(Number);
  expect(ratios).toHaveLength(6);
  expect(ratios).toEqual(ratios.toSorted((a, b) => a - b));
});

test('stored results are shown and exported without a run', () => {
  const folder = temporaryFolder();
  const { status, stdout } = bench(['--from', SAMPLE_PATH, '--action', 'action.json'], folder);
  expect(status).toBe(0);
  expect(stdout).toContain('a made-up CPU');
  expect(JSON.parse(readFileSync(join(folder, 'action.json'), 'utf8'))).toHaveLength(9);
});

test.each([
  ['--algorithm md5', '--algorithm "md5" is none of those here: mac'],
  ['--browser --backend native', '--backend "native" is none of those here: wasm'],
  ['--size 0', '--size must be from 1 B to 256 MiB, got 0'],
  ['--size 1G', '--size "1G" must be from 1'],
  ['--rounds 2', '--rounds must be a whole number from 3'],
  ['--json absent/new.json', '--json absent/new.json: ENOENT'],
  ['--json old.json/new.json', '--json old.json/new.json: ENOTDIR'],
  ['--json .', '--json .: it is a folder'],
  ['--json new.json --action new.json', 'must name different files'],
  ['--from cut.json --json new.json', '--from cut.json: it is not JSON'],
  ['--from old.json --size 64', 'takes no --size'],
  ['--from old.json --action old.json', 'would overwrite'],
  ['--fast', "Unknown option '--fast'"],
  ['mac', 'The task "mac" is none of those here: sign-token-sign'],
  ['--runtime node2', '--runtime "node2" is none of those here: node'],
  ['--runtime bun --browser', '--browser takes no --runtime'],
  ['sign-token --size 1M', '--size must be from 1 to 49000 for sign-token-sign'],
  ['command --runtime bun', 'The task "command" is none of those here'],
  ['--algorithm mac sha256', 'A list has commas'],
  ['batch --from old.json', 'takes no task'],
  ['--compare absent.json', '--compare absent.json: ENOENT'],
  ['--compare old.json --json old.json', 'would be overwritten'],
  ['--compare old.json --runtime bun', '--compare has results from "Node"'],
  ['--compare old.json --algorithm sha256', '--compare has no line that is asked for'],
])('%s is refused before anything is timed or written', (args, cause) => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'old.json'), SAMPLE);
  writeFileSync(join(folder, 'cut.json'), SAMPLE.slice(0, 99));
  const { status, stdout, stderr } = bench(args.split(' '), folder);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toContain(cause);
  expect(existsSync(join(folder, 'new.json'))).toBe(false);
  expect(readFileSync(join(folder, 'old.json'), 'utf8')).toBe(SAMPLE);
});

test("the papers' kernels build, give the right digests and get a verdict on each claim", {
  tags: ['long'],
}, ({ skip }) => {
  skipWithout(['avx2', 'pclmulqdq'], skip);
  const { status, stdout, stderr } = node(['scripts/run.js', 'bench-native', 'hash2l', 'highway']);
  expect(status, stderr).toBe(0);
  expect(stdout.match(/\| (Holds|Smaller|Does not hold) +\|$/gm)).toHaveLength(9);
});

test('the crate aegis builds, gives the right tags and is timed beside mac', {
  tags: ['long'],
}, () => {
  const { status, stdout, stderr } = node(['scripts/run.js', 'bench-native', 'aegis']);
  expect(status, stderr).toBe(0);
  expect(stdout.match(/^\| \d+ \w+ +(\| [\d.]+ ±\d+% +){3}\| [\d.]+× +\|$/gm)).toHaveLength(4);
});

test('a sweep builds a variant for each value, and times it at each length', () => {
  const { status, stdout, stderr } = node([
    'scripts/run.js',
    'bench-native',
    'emulated',
    'portable',
  ]);
  expect(status, stderr).toBe(0);
  expect(stdout.match(/^## .*/gm)).toEqual(['## emulated on portable']);
  expect(
    stdout.match(/^\| hash2l\d+ +\| 512 KiB \| [\d.]+ ±\d+% +(\| [\d.]+× +){2}\|$/gm),
  ).toHaveLength(2);
});
