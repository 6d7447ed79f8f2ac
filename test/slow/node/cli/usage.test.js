// Keys, keygen, info, and wrong use.
import { existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { algorithms, backend, fromHex, hmacSha256, mac } from 'brwhash';
import { expect, test } from 'vitest';
import manifest from '../../../../package.json';
import { splitCommandLine } from '../../../../src/cli/launched.ts';
import { hex, pattern } from '../../../support/bytes.js';
import { key, sealed, succeeds, workplace } from '../../../support/command.js';
import { cpuFlags } from '../../../support/process.js';

const KEY = hex(key);
const base64 = (bytes, form = 'base64') => Buffer.from(bytes).toString(form);
const LINE = sealed(`${mac(key, 'a', 'hex')}  a\n`);

test.each([
  ['with no newline', KEY],
  ['with CRLF and a BOM', Buffer.from(`\ufeff${KEY}\r\n`)],
  ['in UTF-16', Buffer.from(`\ufeff${KEY}\r\n`, 'utf16le')],
  ['with blank lines that end in CRLF', `\r\n${KEY}\r\n\r\n`],
  ['with CR line ends', `# backups\r${KEY}\r`],
  ['in Base64', `${base64(key)} # backups\r\n`],
  ['in Base64url', base64(key, 'base64url')],
  ['in upper case', `${KEY.toUpperCase()}\n`],
  ['with blank lines and comments', `# backups\n\n  ${KEY}  # since May\n \n`],
])('a key file %s, which comes before the variable', (_, text) => {
  const { brwhash } = workplace({ a: 'a', key: text });
  const env = { BRWHASH_KEY: '00'.repeat(32) };
  expect(brwhash(['--key-file', 'key', 'a'], { env })).toEqual(succeeds(LINE));
});

test.each([5, 24, 48])('an HMAC key of %i bytes may be in Base64', (length) => {
  const own = pattern('lcg', length);
  const env = { BRWHASH_KEY: base64(own) };
  const line = `${hmacSha256(own, '', 'hex')}  -\n`;
  expect(workplace().brwhash(['-a', 'hmacSha256'], { env })).toEqual(succeeds(line));
});

test('a key may come from standard input, and for HMAC have any length', () => {
  const { brwhash } = workplace({ a: 'a' });
  expect(brwhash(['--key-file=-', '-a', 'hmac-sha256', 'a'], { input: 'abcdef\n' })).toEqual(
    succeeds(
      sealed(`${hmacSha256(fromHex('abcdef'), 'a', 'hex')}  a\n`, 'hmacSha256', fromHex('abcdef')),
    ),
  );
});

test.each([
  ['mac needs a key', ['a'], { BRWHASH_KEY: '' }],
  ['BRWHASH_KEY: mac takes a key of 64 hex digits, got 62', ['a'], { BRWHASH_KEY: KEY.slice(2) }],
  ['BRWHASH_KEY: the key must be hex digits, but index 64', ['a'], { BRWHASH_KEY: `${KEY}g` }],
  ['BRWHASH_KEY: the key must have an even number', ['a'], { BRWHASH_KEY: KEY.slice(1) }],
  ['key file absent: no such file', ['--key-file', 'absent']],
  ['key file blank: it holds no key', ['-a', 'hmacSha256', '--key-file', 'blank']],
  ['key file two: line 2: expected the key alone', ['--key-file', 'two']],
  ["takes a file's name, never the key", ['--key-file', KEY]],
  ['both the key and a file', ['--key-file', '-']],
  ['the key goes in --key-file or BRWHASH_KEY', [`--key=${KEY}`]],
  ['the key goes in --key-file or BRWHASH_KEY', [`-k${KEY}`]],
  ['unknown option --secret', [`--secret=${KEY}`]],
  ['unknown option --constructor', ['--constructor']],
  ['-a needs a value', ['-a']],
  ['--key-file needs a value', ['--key-file', '--check']],
  ['--check takes no value', ['--check=list']],
  ['-a md5 is none of: mac highwayhash64', ['-a', 'md5']],
  ['sha256 takes no key', ['-a', 'sha256', '--key-file', 'two']],
  ['unknown option --', ['-c-x']],
  ['-a macFields takes fields, not a file', ['-a', 'macFields']],
  ['sha512 takes no key', ['keygen', '-a', 'sha512']],
  ['--algorithm is given twice', ['-a', 'mac', '--algorithm=sha256', 'a']],
  ['--key-file is given twice', ['--key-file', 'two', `--key-file=${KEY}`, 'a']],
  ['--st could be --status or --strict', ['-c', '--st']],
  ['--check takes no --recursive', ['-cr']],
  ['sign takes no --recursive', ['sign', '-r', 'a']],
  ["takes a file's name, never the key", ['--key-file', `0x${KEY} `]],
  ...['/run/secrets/brwhash/key', 'changeme', 'Password1234'].map((text) => [
    'looks more like a word or a path',
    ['-a', 'hmacSha256', 'a'],
    { BRWHASH_KEY: text },
  ]),
  ['-r needs a folder', ['-r']],
  ['sign takes no --algorithm', ['sign', '-a', 'mac']],
  ['verify takes no --chunk-size', ['verify', '--chunk-size', '1024']],
  ['verify takes one file, and -o names its output', ['verify', 'a', 'b']],
  ['--context needs a value', ['sign', '--context', '']],
  ['--chunk-size must be a number of bytes from 1024', ['sign', '--chunk-size', '64k']],
  ['--chunk-size must be a number of bytes from 1024', ['sign', '--chunk-size=1023']],
  ['a signed stream needs a key', ['sign'], { BRWHASH_KEY: '' }],
  ['a signed stream takes a key of 64 hex digits, got 2', ['verify'], { BRWHASH_KEY: 'ab' }],
  [
    'got 31 (it is not hex, so it was read as Base64)',
    ['a'],
    { BRWHASH_KEY: base64(key.slice(1)) },
  ],
  ['the key is not hex, and as Base64 it must be', ['a'], { BRWHASH_KEY: 'my secret words' }],
  [
    'index 1 is not one (leave out the 0x)',
    ['-a', 'hmacSha256', 'a'],
    { BRWHASH_KEY: `0x${KEY}ab` },
  ],
  [
    'must be hex digits, but index 0',
    ['-a', 'hmacSha256', 'a'],
    { BRWHASH_KEY: `O${KEY.slice(1)}` },
  ],
  ["takes a file's name, never the key", ['--key-file', base64(key)]],
  ['keygen takes no --unsealed', ['keygen', '--unsealed']],
  ['--quiet is for --check only', ['--quiet', 'a']],
  ['--output is for sign, verify, encrypt, decrypt, keygen only', ['-o', 'out', 'a']],
  ['keygen takes no file', ['keygen', 'out']],
  ['info takes no --algorithm', ['info', '-a', 'mac']],
  ['BRWHASH_BACKEND=quantum names no back end', ['a'], { BRWHASH_BACKEND: 'quantum' }],
])('wrong use gets one line, without the key: %s', (text, args, env = {}) => {
  const { brwhash } = workplace({ a: 'a', blank: '# none\n\f\n', two: `${KEY}\n${KEY}\n` });
  const { status, stdout, stderr } = brwhash(args, { env });
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr.split('\n')).toEqual([expect.stringContaining(text), '']);
  expect(stderr).not.toContain(KEY.slice(4, 20));
});

test.each(['-ahash2l256', '-asha256', '--key-file=a', '--unsealed', '--help', '-c', '--', '-'])(
  'a file named %s is never taken for an option',
  (name) => {
    const { shell } = workplace({ a: 'a', [name]: 'planted' });
    for (const script of ['brwhash *', 'brwhash -c *']) {
      expect(shell(script)).toEqual({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining(`the argument ${name} is also a file's name`),
      });
    }
    const tag = mac(key, 'planted', 'hex');
    expect(shell('brwhash ./*').stdout).toContain(`${tag}  ./${name}\n`);
    if (name !== '-') expect(shell('brwhash -- *').stdout).toContain(`${tag}  ${name}\n`);
  },
);

test.each(['keygen', 'info'])('nor is a file named %s taken for the subcommand', (name) => {
  const { shell } = workplace({ [name]: 'planted' });
  expect(shell('brwhash *')).toMatchObject({ status: 2, stdout: '' });
  expect(shell(`mkdir -p empty/${name}; cd empty; brwhash ${name}`).status).toBe(0);
});

test.each(['sign', 'verify'])('nor is a file named %s, beside another', (name) => {
  const { shell } = workplace({ [name]: 'planted', x: '' });
  expect(shell('brwhash *')).toMatchObject({ status: 2, stdout: '' });
  expect(shell('brwhash -- *').stdout).toContain(`  ${name}\n`);
});

test('nor is a link that points nowhere', () => {
  const { pathOf, shell } = workplace({ a: 'a' });
  symlinkSync('absent', pathOf('--help'));
  expect(shell('brwhash -c *').status).toBe(2);
});

test('a keygen -o that fails leaves no file', () => {
  const { pathOf, shell } = workplace();
  const stderr = 'brwhash: cannot create key: file too large\n';
  expect(shell('ulimit -f 0; brwhash keygen -o key')).toEqual({ status: 1, stdout: '', stderr });
  expect(existsSync(pathOf('key'))).toBe(false);
});

test("keygen prints a new key of the algorithm's length", () => {
  const { brwhash } = workplace();
  const runs = [[], ['-o', '-'], ['-a', 'siphash24'], ['-a', 'hmacSha512']];
  const keys = runs.map((args) => brwhash(['keygen', ...args]).stdout);
  expect(keys.map((text) => fromHex(text).length)).toEqual([32, 32, 16, 64]);
  expect(keys[0]).not.toBe(keys[1]);
});

test('keygen -o writes a private file, and never over another', () => {
  const { brwhash, pathOf, shell } = workplace({ a: 'a' });
  expect(shell('umask 0; brwhash keygen -o key')).toEqual(succeeds(''));
  expect(statSync(pathOf('key')).mode & 0o777).toBe(0o600);
  const text = readFileSync(pathOf('key'), 'utf8');
  expect(brwhash(['--key-file', 'key', 'a']).stdout).toContain(
    `${mac(fromHex(text), 'a', 'hex')}  a\n`,
  );

  symlinkSync('target', pathOf('link'));
  for (const file of ['key', 'link']) {
    const stderr = `brwhash: cannot create ${file}: file already exists\n`;
    expect(brwhash(['keygen', '-o', file])).toEqual({ status: 1, stdout: '', stderr });
  }
  expect([readFileSync(pathOf('key'), 'utf8'), existsSync(pathOf('target'))]).toEqual([
    text,
    false,
  ]);
});

test('info names the back end, the CPU features and the algorithms', () => {
  const { brwhash } = workplace();
  const { stdout } = brwhash(['info']);
  expect(stdout).toContain(`back end      ${backend().name} (`);
  for (const { name, kind, keyLength, outputLength } of Object.values(algorithms)) {
    const isListed = new RegExp(`^${name} +${keyLength} +${outputLength} `, 'm').test(stdout);
    expect(isListed, name).toBe(
      kind !== 'universal' && kind !== 'one-time-mac' && name !== 'macFields',
    );
  }
  expect(stdout).toMatch(/^sha256 .* not a MAC$/m);

  const featuresIn = (text) => text.match(/^CPU features +(.*)/m)[1].split(' ');
  for (const flag of cpuFlags ? ['sse4_1', 'pclmulqdq', 'avx2', 'sha_ni'] : []) {
    expect(featuresIn(stdout).includes(flag), flag).toBe(cpuFlags.includes(flag));
  }
  const without = brwhash(['info'], { env: { BRWHASH_DISABLE: 'avx2' } }).stdout;
  expect(featuresIn(without)).not.toContain('avx2');
});

test('--help and --version need no key and no back end', () => {
  const { brwhash } = workplace();
  const env = { BRWHASH_KEY: '', BRWHASH_BACKEND: 'quantum' };
  expect(brwhash(['--version'], { env })).toEqual(succeeds(`${manifest.version}\n`));
  for (const args of [['--help'], ['keygen', '-h']]) {
    expect(brwhash(args, { env })).toEqual(succeeds(expect.stringMatching(/^Usage: brwhash /)));
  }
});

test.each([
  ['', []],
  [' a \t b ', ['a', 'b']],
  ['"a b" "" c"d e"f', ['a b', '', 'cd ef']],
  [String.raw`C:\a\\b\ "C:\c d\\" e\\`, ['C:\\a\\\\b\\', 'C:\\c d\\', 'e\\\\']],
  [String.raw`a\"b c\\\"d e\\\\"f g"`, ['a"b', 'c\\"d', 'e\\\\f g']],
  ['"a""b c" "open end', ['a"b c', 'open end']],
])('on Windows, the line %j holds %j', (line, args) => {
  expect(splitCommandLine(line)).toEqual(args);
});

test("the launchers' variables change no argument where no launcher has set them", () => {
  const env = { BRWHASH_COMMAND_LINE: 'x --version', BRWHASH_ARGUMENT_MARK: '+' };
  expect(workplace({ a: 'a' }).brwhash(['a'], { env })).toEqual(succeeds(LINE));
});
