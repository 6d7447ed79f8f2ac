import { existsSync, truncateSync } from 'node:fs';
import { algorithms, mac } from 'brwhash';
import { expect, test } from 'vitest';
import { hex, pattern } from '../../../support/bytes.js';
import { key, sealed, succeeds, workplace } from '../../../support/command.js';
import { underAnyKey } from '../../../support/shapes.js';

const MIB = 2 ** 20;
const long = pattern('lcg', 4 * MIB + 3);
const line = (message, name) => `${mac(key, message, 'hex')}  ${name}\n`;

test.each(Object.keys(algorithms).filter((name) => name !== 'macFields'))(
  '-a %s prints its digest and checks it, or is refused',
  (name) => {
    const algorithm = underAnyKey(algorithms[name]);
    const own = pattern('lcg', algorithm.keyLength);
    const data = long.subarray(0, 70_000);
    const { brwhash } = workplace({ data });
    const env = { BRWHASH_KEY: hex(own) };
    if (algorithm.kind === 'universal' || algorithm.kind === 'one-time-mac') {
      for (const rest of [['data'], ['-c'], ['keygen']]) {
        const stderr = expect.stringContaining('reveals the key');
        expect(brwhash(['-a', name, ...rest], { env })).toEqual({ status: 2, stdout: '', stderr });
      }
      return;
    }
    const entry = `${algorithm(own, data, 'hex')}  data\n`;
    const input = algorithm.kind === 'hash' ? entry : sealed(entry, name, own);
    expect(brwhash(['-a', name, 'data'], { env })).toEqual(succeeds(input));
    expect(brwhash(['-ca', name.toUpperCase()], { env, input })).toEqual(succeeds('data: OK\n'));
  },
);

test.each(['native', 'wasm'])('mac is the default, on files of any size, on %s', (backend) => {
  const sizes = [0, 1, 2 ** 14, MIB - 1, MIB, MIB + 1, 3 * MIB, long.length];
  const files = sizes.map((size) => [`${size}`, long.subarray(0, size)]);
  const { brwhash } = workplace(Object.fromEntries(files));
  expect(brwhash(sizes.map(String), { env: { BRWHASH_BACKEND: backend } })).toEqual(
    succeeds(sealed(files.map(([name, data]) => line(data, name)).join(''))),
  );
});

test('a file that is long enough for threads may have any name, and is checked', () => {
  const data = Buffer.concat([long, long.subarray(1), long.subarray(2)]);
  const name = process.platform === 'linux' ? 'a #%41?\xff' : 'a #%41';
  const { brwhash, shell } = workplace({ [name]: data });
  expect(shell('brwhash a*')).toEqual(succeeds(sealed(line(data, name))));
  expect(brwhash(['-c'], { input: sealed(line(data, name)) })).toEqual(succeeds(`${name}: OK\n`));
  expect(brwhash(['-c'], { input: sealed(line(long, name)) }).stdout).toBe(`${name}: FAILED\n`);
});

test('where there is no /proc, a long file is found by a name that passes through a link', () => {
  const data = Buffer.concat([long, long.subarray(1)]);
  const platform = "Object.defineProperty(process, 'platform', { value: 'darwin' });";
  const { shell } = workplace({ data, 'a #%41': 'another file', 'platform.cjs': platform });
  shell('mkdir -p outer/inner && ln -s outer/inner link && mv data "outer/a #%41"');
  const env = { NODE_OPTIONS: '--require ./platform.cjs', BRWHASH_BACKEND: 'wasm' };
  expect(shell('brwhash "link/../a #%41"', { env })).toEqual(
    succeeds(sealed(line(data, 'link/../a #%41'))),
  );
});

test('no file, or -, is standard input', () => {
  const { brwhash, shell } = workplace({ long, a: 'a' });
  expect(brwhash([], { input: long })).toEqual(succeeds(line(long, '-')));
  expect(brwhash(['-', 'a', '-'], { input: 'in' })).toEqual(
    succeeds(sealed(line('in', '-') + line('a', 'a') + line('', '-'))),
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
    succeeds(sealed(line('i', 'info') + line('c', '--check'))),
  );
});

test('an unreadable file is reported, and the rest go on', () => {
  expect(workplace({ a: 'a', b: 'b' }).brwhash(['a', 'absent\x1b[2J', '.', 'b'])).toEqual({
    status: 1,
    stdout: sealed(line('a', 'a') + line('b', 'b')),
    stderr:
      'brwhash: absent\\x1b[2J: no such file or directory\n' +
      'brwhash: .: illegal operation on a directory\n',
  });
});

test('a pipe that closes early is lost output', () => {
  const { shell } = workplace({ a: 'a', list: sealed(line('a', 'a').repeat(40_000)) });
  const first = '| head -n 1; exit "$PIPESTATUS"';
  const lost = { status: 1, stderr: 'brwhash: cannot write: broken pipe\n' };
  expect(shell(`brwhash $(yes a | head -n 9000) absent ${first}`)).toEqual({
    ...lost,
    stdout: line('a', 'a'),
  });
  expect(shell(`brwhash -c list ${first}`)).toEqual({ ...lost, stdout: 'a: OK\n' });
  expect(shell(`brwhash a ${first}`)).toEqual(succeeds(line('a', 'a')));
});

test('standard output may be a slow pipe that does not block', () => {
  const unblock = '--import "data:text/javascript,process.stdout._handle.setBlocking(false)"';
  const script = `"$NODE" ${unblock} "$COMMAND" $(yes a | head -n 9000) | { sleep 2; cat; }`;
  expect(workplace({ a: 'a' }).shell(script)).toEqual(
    succeeds(sealed(line('a', 'a').repeat(9000))),
  );
});

test.each(['a', '--unsealed a', '-a sha256 a', '-c list', 'keygen', 'info', '--help'])(
  'a last line that is written only in part is a failure: %s',
  (args) => {
    const { shell } = workplace({ a: 'a', list: sealed(line('a', 'a')), out: 'x'.repeat(1021) });
    expect(shell(`ulimit -f 1; brwhash ${args} >> out`)).toEqual({
      status: 1,
      stdout: '',
      stderr: 'brwhash: cannot write: file too large\n',
    });
  },
);

test.each([
  ['when short', '-a sha256 long', MIB, 1],
  ['as standard input', '-a sha256 < long', 16 * MIB, 1],
  ['when read ahead', '-a sha256 long', 16 * MIB, 1],
  ['on threads', 'long', 16 * MIB, 2],
])('a file that shrinks in mid-hash gets no tag, %s', (_, args, size, looks) => {
  // It is cut just after its reader has looked at its size. The library's look is the second.
  const cut = `const fs = require('fs'), { fstatSync } = fs;
    let looks = ${looks};
    fs.fstatSync = (file) => [fstatSync(file), --looks === 0 && fs.truncateSync('long', 9)][0];
    require('module').syncBuiltinESMExports();`;
  const { pathOf, shell } = workplace({ long: '', 'cut.cjs': cut });
  truncateSync(pathOf('long'), size);
  expect(shell(`brwhash ${args}`, { env: { NODE_OPTIONS: '--require ./cut.cjs' } })).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^brwhash: (long|-): it changed while it was being read\n$/),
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
  const { brwhash, onTerminal, pathOf } = workplace({ long: '', short: 'a' });
  truncateSync(pathOf('long'), 64 * MIB);
  const expected = sealed(line(new Uint8Array(64 * MIB), 'long'));
  expect(brwhash(['long'])).toEqual(succeeds(expected));

  const shown = onTerminal('long', skip);
  expect(shown).toMatch(/\d% {2}[1-9]\d* MiB {2}long/);
  expect(shown.split('\r\x1b[K').at(-1)).toBe(expected);
  expect(onTerminal('short', skip)).toBe(sealed(line('a', 'short')));
});

test('a file that is read ahead is hashed from where it stands', () => {
  const data = Buffer.concat([long, long.subarray(1), long.subarray(2)]);
  const { shell } = workplace({ data });
  expect(shell('{ dd bs=5 count=1 >/dev/null 2>&1; brwhash; } < data')).toEqual(
    succeeds(line(data.subarray(5), '-')),
  );
});

test('lines and warnings keep their order, among short and long files', () => {
  const sizes = [5, 0, 2 ** 16 - 1, 2 ** 16, 1, 300_000, 4096];
  const files = Array.from({ length: 400 }, (_, i) => [
    `f${i}`,
    long.subarray(i, i + sizes[i % 7]),
  ]);
  const lines = files.map(([name, bytes]) => line(bytes, name));
  const names = files.map(([name]) => name);
  names.splice(300, 0, 'absent');
  lines.splice(300, 0, 'brwhash: absent: no such file or directory\n');
  const { shell } = workplace(Object.fromEntries(files));
  expect(shell(`brwhash ${names.join(' ')} --unsealed 2>&1`).stdout).toBe(lines.join(''));
});

test.each([
  ['shrinks', "fs.truncateSync('short', 2)"],
  ['grows', "fs.appendFileSync('short', 'd')"],
  ['is written anew', "fs.writeFileSync('short', 'xyz') ?? fs.utimesSync('short', 1, 1)"],
])('a short file that %s in mid-hash gets no tag', (_, change) => {
  const program = `const fs = require('fs'), { fstatSync } = fs;
    let looks = 1;
    fs.fstatSync = (file) => [fstatSync(file), --looks === 0 && (${change})][0];
    require('module').syncBuiltinESMExports();`;
  const { brwhash } = workplace({ short: 'abc', 'change.cjs': program });
  expect(brwhash(['short'], { env: { NODE_OPTIONS: '--require ./change.cjs' } })).toEqual({
    status: 1,
    stdout: '',
    stderr: 'brwhash: short: it changed while it was being read\n',
  });
});

test('a line goes out before a pipe that waits for it is opened', () => {
  const script = `mkfifo pipe
    timeout 60 "$NODE" "$COMMAND" --unsealed a pipe | { read -r && printf b > pipe && cat; }`;
  expect(workplace({ a: 'a' }).shell(script)).toEqual(succeeds(line('b', 'pipe')));
});
