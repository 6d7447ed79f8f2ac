// A keyed list's seal.
import { hmacSha256, mac } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { hex } from '../../../support/bytes.js';
import { key, sealed, sealOf, succeeds, workplace } from '../../../support/command.js';

const FILES = { a: 'first', b: 'second', c: 'third' };
const line = (name, contents = FILES[name]) => `${mac(key, contents, 'hex')}  ${name}\n`;
const [A, B, C] = Object.keys(FILES).map((name) => line(name));
const SEAL = sealOf(A + B + C);

test('its format does not change', () => {
  const env = { BRWHASH_KEY: '01'.repeat(32) };
  expect(workplace({ a: 'a' }).brwhash(['a'], { env }).stdout).toBe(
    '5e9a991f2496852e9f2b05b1c8b3d1a4  a\n# brwhash-seal-1 1 b033f8b7900e65296b7bb7f04016b668536e2b1780ce9d01454a3beb91c2a4cc\n',
  );
});

test('a keyed run over named files has one, unless it is told not to', () => {
  const { brwhash } = workplace(FILES);
  expect(brwhash(['a', 'b', 'c'])).toEqual(succeeds(A + B + C + SEAL));
  expect(brwhash(['--unsealed', 'a', 'b', 'c'])).toEqual(succeeds(A + B + C));
  expect(brwhash(['absent'])).toMatchObject({ status: 1, stdout: '' });
});

test.each([
  [
    'two files swapped with their names',
    line('b', 'first') + line('a', 'second') + C + SEAL,
    { a: 'second', b: 'first' },
  ],
  ['a line dropped', A + C + SEAL],
  ['a line dropped, and the count changed', A + C + SEAL.replace(' 3 ', ' 2 ')],
  ['every line dropped', SEAL],
  ['a line made a comment', `${A}#${B}${C}${SEAL}`],
  ['a line repeated', A + B + C + C + SEAL],
  ['lines reordered', B + A + C + SEAL],
  ['a file renamed', A + B + line('d', 'third') + SEAL, { d: 'third' }],
  ["another run's seal", A + B + C + sealOf(B + A + C)],
  ["another algorithm's seal", sealed(A + B + C, 'highwayhash128')],
  ["another key's seal", sealed(A + B + C, 'mac', key.toReversed())],
  ['a seal cut short', A + B + C + SEAL.slice(0, -9)],
  ['a seal of a later format', A + B + C + SEAL.replace('seal-1', 'seal-2')],
])('no file is OK in a list with %s, even under --unsealed', (_, list, files) => {
  const { brwhash } = workplace({ ...FILES, ...files, list });
  for (const flags of [[], ['--unsealed']]) {
    const { status, stdout, stderr } = brwhash(['-c', ...flags, 'list']);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^(\w: FAILED no valid seal\n)*$/);
    expect(stderr).toMatch(/^brwhash: list: line \d: the seal /);
  }
});

test.each([
  ['alone', A + B, 1, 'a: FAILED no valid seal\nb: FAILED no valid seal\n'],
  ['before a sealed run', A + sealed(B), 1, 'a: FAILED no valid seal\nb: OK\n'],
  ['after a sealed run', sealed(A) + B, 3, 'a: OK\nb: FAILED no valid seal\n'],
])('entries with no seal, %s, need --unsealed', (_, list, number, verdicts) => {
  const { brwhash } = workplace({ ...FILES, list });
  expect(brwhash(['-c', 'list'])).toEqual({
    status: 1,
    stdout: verdicts,
    stderr: expect.stringMatching(`^brwhash: list: line ${number}: no seal .* --unsealed`),
  });
  expect(brwhash(['-c', '--status', 'list']).status).toBe(1);
  expect(brwhash(['-c', '--unsealed', 'list'])).toEqual(succeeds('a: OK\nb: OK\n'));
});

test.each([
  [`${A}${B.replace('\n', ' \n')}${C}${SEAL}`, 'the name on line 2 ends in white space'],
  [`${(A + B + C + SEAL).replaceAll('\n', '\r')}\n`, 'does the list mix its line ends?'],
])('what an editor did to a list is named: %#', (input, text) => {
  const stderr = expect.stringContaining(text);
  expect(workplace(FILES).brwhash(['-c'], { input })).toMatchObject({ status: 1, stderr });
});

const ODD_FILES = { ...FILES, 'new\nline': '', ' \\ ': '', '#': '', 'cr\r': '' };

test('a list that xargs joined needs --unsealed, since a run may have been dropped', () => {
  const { shell } = workplace(ODD_FILES);
  const joined = 'printf "%s\\0" * | xargs -0 -n 3 "$NODE" "$COMMAND" > .list';
  const { status, stdout } = shell(
    `${joined} && grep -c seal .list && brwhash -c --unsealed .list`,
  );
  expect([status, stdout[0], stdout.match(/: OK\n/g).length]).toEqual([0, '3', 7]);
  for (const script of ['brwhash -c .list', 'sed 5,8d .list | brwhash -c --status']) {
    const stderr = expect.stringMatching(/: the list has several seals.*--files0-from.*--unsealed/);
    expect(shell(script)).toEqual({ status: 1, stdout: '', stderr });
  }
});

describe('--files0-from', () => {
  test('gives the list that the same names give as arguments', () => {
    const { shell } = workplace(ODD_FILES);
    const expected = shell('mkdir d; touch d/e; brwhash -r *');
    expect(expected.stdout.match(/\n/g)).toHaveLength(10);
    expect(shell('printf "%s\\0" * | brwhash -r --files0-from -')).toEqual(expected);
    expect(shell('printf "%s\\0" * > .names; brwhash -r --files0-from=.names')).toEqual(expected);
  });

  test('puts one seal over more names than a command line holds', () => {
    const input = `${'./'.repeat(200)}a\0`.repeat(10_000);
    const script =
      'brwhash --files0-from - > list; grep seal list | cut -c 1-23; brwhash -c --quiet list';
    expect(workplace(FILES).shell(script, { input })).toEqual(
      succeeds('# brwhash-seal-1 10000 \n'),
    );
  });

  test('leaves out the list that it writes, and takes - for a file', () => {
    const script = 'printf "a\\0list\\0-" > n; brwhash --files0-from n > list; brwhash -c list';
    expect(workplace({ ...FILES, '-': '' }).shell(script)).toEqual(succeeds('a: OK\n./-: OK\n'));
  });

  test.each([
    ['', [], 1, 'it names no file'],
    ['a\0\0b', [], 1, 'name 2 is empty'],
    ['a\nb\n', [], 1, 'it holds lines, but each name must end in a zero byte'],
    ['a\n'.repeat(2 ** 18), [], 1, 'name 1 is too long'],
    ['a\0', ['b'], 2, '--files0-from takes the place of files'],
    ['a\0', ['--key-file', '-'], 2, 'standard input cannot hold both'],
    ['a\0', ['-c'], 2, '--check takes no --files0-from'],
  ])('writes no seal for bad input: %#', (input, more, status, text) => {
    expect(workplace(FILES).brwhash(['--files0-from', '-', ...more], { input })).toEqual({
      status,
      stdout: expect.not.stringContaining('seal'),
      stderr: expect.stringContaining(text),
    });
  });
});

test.each(['a', '-c a', '-a hmacSha256 a', '-a highwayhash256 a', 'sign a -o out', 'verify a'])(
  '`brwhash %s` refuses a key of zeros',
  (args) => {
    for (const BRWHASH_KEY of ['00'.repeat(32), `${'A'.repeat(43)}=`]) {
      expect(workplace(FILES).brwhash(args.split(' '), { env: { BRWHASH_KEY } })).toEqual({
        status: 2,
        stdout: '',
        stderr: 'brwhash: BRWHASH_KEY: the key must not be all zeros (brwhash keygen makes one)\n',
      });
    }
  },
);

test("no file's tag serves as a seal or as its key", () => {
  const tag = hmacSha256(key, 'first', 'hex');
  const covered = `a\0${tag}\n`;
  const { brwhash } = workplace(FILES);
  const tagOf = (input) => brwhash(['-a', 'hmacSha256'], { input }).stdout.slice(0, 64);
  const check = (seal) =>
    brwhash(['-a', 'hmacSha256', '-c'], { input: `${tag}  a\n# brwhash-seal-1 1 ${seal}\n` })
      .status;
  const guesses = ['brwhash list seal 1', 'hmacSha256\x01'].map((label) =>
    hmacSha256(Buffer.from(tagOf(label), 'hex'), covered, 'hex'),
  );
  expect([tagOf(covered), ...guesses].map(check)).toEqual([1, 1, 1]);
  expect(check(sealOf(`${tag}  a\n`, 'hmacSha256').slice(-65, -1))).toBe(0);
});

test("`openssl dgst`'s list checks under --unsealed", ({ skip }) => {
  const { run, shell } = workplace(FILES);
  skip(run('openssl', ['version']).status !== 0, 'openssl is missing');
  const list = `openssl dgst -sha256 -mac HMAC -macopt hexkey:${hex(key)} a b`;
  expect(shell(`${list} | brwhash -a hmacSha256 -c --unsealed`)).toEqual(
    succeeds('a: OK\nb: OK\n'),
  );
});

test('with no key it is a comment', () => {
  const { shell } = workplace(FILES);
  expect(shell(`{ brwhash -a sha256 a; echo '${SEAL}'; } | brwhash -a sha256 -c`)).toEqual(
    succeeds('a: OK\n'),
  );
});

describe('a list that is too long to hold in memory', () => {
  // Few lines make it so, since their names are long.
  const name = `${'./'.repeat(400)}\xe9"`;
  const run = line(name, 'first').repeat(2000);
  const files = { ...FILES, '\xe9"': 'first' };
  const good = `${name}: OK\n`.repeat(2000);

  test.each([
    ['a file', 'brwhash -c list'],
    ['a pipe', 'cat list | brwhash -c'],
    ['a file, with no room for a temporary one', 'TMPDIR=absent brwhash -c list'],
  ])('checks in order from %s', (_, script) => {
    const { shell } = workplace({ ...files, list: sealed(A + run + B + run) });
    const expected = `a: OK\n${good}b: OK\n${good}`;
    const { shell: same } = workplace({ expected });
    expect(shell(`set -e; ${script} > out; cksum < out`)).toEqual(same('cksum < expected'));
  });

  test('has no file opened unless its seal holds, and leaves no file behind', () => {
    const [list, bad] = [A + run + sealed(run + B), sealed(C + run).replace(C, A)];
    const { shell } = workplace({ ...files, list, bad });
    const script = 'mkdir t; TMPDIR=t brwhash -c list bad | sed "s/.*: //" | uniq -c; ls -A t';
    const { stdout, stderr } = shell(script);
    expect(stdout.replace(/^ +/gm, '')).toBe(
      '2001 FAILED no valid seal\n2001 OK\n2001 FAILED no valid seal\n',
    );
    expect(stderr).toContain('line 1: no seal covers this entry');
  });

  test('takes under 150 MiB for a million lines', () => {
    const report = "process.on('exit', () => console.error(process.resourceUsage().maxRSS));";
    const list = A.repeat(1e6) + SEAL.replace(' 3 ', ' 1000000 ');
    const { brwhash } = workplace({ list, 'peak.cjs': report });
    const env = { NODE_OPTIONS: '--require ./peak.cjs' };
    const { stderr } = brwhash(['-c', '--status', 'list'], { env });
    const [, peak] = stderr.match(/line 1000001: the seal does not match.*\n(\d+)\n$/);
    expect(Number(peak)).toBeLessThan(150 * 1024);
  });
});
