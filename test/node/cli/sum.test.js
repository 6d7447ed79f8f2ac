import { existsSync, truncateSync } from 'node:fs';
import { algorithms, mac } from 'brwhash';
import { expect, test } from 'vitest';
import { hex, pattern } from '../../support/bytes.js';
import { takesParts, underAnyKey } from '../../support/shapes.js';
import { key, succeeds, workplace } from './command.js';

const MIB = 2 ** 20;
const long = pattern('lcg', 4 * MIB + 3);
const line = (message, name) => `${mac(key, message, 'hex')}  ${name}\n`;

test.each(Object.keys(algorithms))('-a %s prints its digest, and checks it', (name) => {
  const algorithm = underAnyKey(algorithms[name]);
  const own = pattern('lcg', algorithm.keyLength);
  const data = long.subarray(0, 70_000);
  const { brwhash } = workplace({ data });
  const env = { BRWHASH_KEY: hex(own) };
  const input = `${algorithm(own, takesParts(algorithm) ? [data] : data, 'hex')}  data\n`;
  expect(brwhash(['-a', name, 'data'], { env })).toEqual(succeeds(input));
  expect(brwhash(['-ca', name.toUpperCase()], { env, input })).toEqual(succeeds('data: OK\n'));
});

test.each(['native', 'wasm'])('mac is the default, on files of any size, on %s', (backend) => {
  const sizes = [0, 1, 2 ** 14, MIB - 1, MIB, MIB + 1, 3 * MIB, long.length];
  const files = sizes.map((size) => [`${size}`, long.subarray(0, size)]);
  const { brwhash } = workplace(Object.fromEntries(files));
  expect(brwhash(sizes.map(String), { env: { BRWHASH_BACKEND: backend } })).toEqual(
    succeeds(files.map(([name, data]) => line(data, name)).join('')),
  );
});

test('a file that is long enough for threads may have any name, and is checked', () => {
  const data = Buffer.concat([long, long.subarray(1), long.subarray(2)]);
  const name = process.platform === 'linux' ? 'a #%41?\xff' : 'a #%41';
  const { brwhash, shell } = workplace({ [name]: data });
  expect(shell('brwhash a*')).toEqual(succeeds(line(data, name)));
  expect(brwhash(['-c'], { input: line(data, name) })).toEqual(succeeds(`${name}: OK\n`));
  expect(brwhash(['-c'], { input: line(long, name) }).stdout).toBe(`${name}: FAILED\n`);
});

test('no file, or -, is standard input', () => {
  const { brwhash, shell } = workplace({ long, a: 'a' });
  expect(brwhash([], { input: long })).toEqual(succeeds(line(long, '-')));
  expect(brwhash(['-', 'a', '-'], { input: 'in' })).toEqual(
    succeeds(line('in', '-') + line('a', 'a') + line('', '-')),
  );
  expect(shell('{ dd bs=5 count=1 >/dev/null 2>&1; brwhash; } < long')).toEqual(
    succeeds(line(long.subarray(5), '-')),
  );
});

test('standard input may be a slow pipe that does not block', () => {
  const unblock = '--import "data:text/javascript,process.stdin"';
  const script = `{ printf a; sleep 2; printf b; } | "$NODE" ${unblock} "$COMMAND"`;
  expect(workplace().shell(script)).toEqual(succeeds(line('ab', '-')));
});

test('after --, options and subcommands are files', () => {
  const { brwhash } = workplace({ info: 'i', '--check': 'c' });
  expect(brwhash(['--', 'info', '--check'])).toEqual(
    succeeds(line('i', 'info') + line('c', '--check')),
  );
});

test('an unreadable file is reported, and the rest go on', () => {
  expect(workplace({ a: 'a', b: 'b' }).brwhash(['a', 'absent\x1b[2J', '.', 'b'])).toEqual({
    status: 1,
    stdout: line('a', 'a') + line('b', 'b'),
    stderr:
      'brwhash: absent\\x1b[2J: no such file or directory\n' +
      'brwhash: .: illegal operation on a directory\n',
  });
});

test('a closed pipe ends it quietly, and an unfinished check fails', () => {
  const { shell } = workplace({ a: 'a', list: line('a', 'a').repeat(40_000) });
  const status = 'exit "$PIPESTATUS"';
  expect(shell(`brwhash $(yes a | head -n 9000) absent | head -n 1; ${status}`)).toEqual(
    succeeds(line('a', 'a')),
  );
  expect(shell(`brwhash -c list | head -n 1; ${status}`)).toEqual({
    status: 1,
    stdout: 'a: OK\n',
    stderr: '',
  });
});

test('output that cannot be written is a failure', ({ skip }) => {
  skip(!existsSync('/dev/full'), 'this system has no /dev/full');
  expect(workplace().shell('brwhash > /dev/full')).toEqual({
    status: 1,
    stdout: '',
    stderr: 'brwhash: cannot write: no space left on device\n',
  });
});

test('only a terminal shows progress on a long file, and it is cleared', ({ skip }) => {
  const { brwhash, pathOf, run } = workplace({ long: '', short: 'a' });
  skip(
    !run('script', ['--version']).stdout?.includes('util-linux'),
    "util-linux's script is missing",
  );
  truncateSync(pathOf('long'), 64 * MIB);
  const expected = line(new Uint8Array(64 * MIB), 'long');
  expect(brwhash(['long'])).toEqual(succeeds(expected));

  const onTerminal = (args, env) =>
    run('script', ['-qec', `"$NODE" "$COMMAND" ${args}`, '/dev/null'], { env }).stdout.replaceAll(
      '\r\n',
      '\n',
    );
  const shown = onTerminal('long');
  expect(shown).toMatch(/\d% {2}[1-9]\d* MiB {2}long/);
  expect(shown.split('\r\x1b[K').at(-1)).toBe(expected);
  expect(onTerminal('short')).toBe(line('a', 'short'));
  expect(onTerminal('-a brwhash1305 short', { BRWHASH_KEY: hex(key.subarray(16)) })).toContain(
    'not a MAC',
  );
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
