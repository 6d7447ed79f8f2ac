import { mac, sha256 } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { key, raw, sealed, sealOf, succeeds, workplace } from '../../../support/command.js';

/** The second name is `bé c` in UTF-8. */
const FILES = { a: 'first', 'b\xc3\xa9 c': 'second' };
const [A, B] = [mac(key, 'first', 'hex'), mac(key, 'second', 'hex')];
const LIST = `${A}  a\n${B}  bé c\n`;
const SEAL = sealOf(Buffer.from(LIST).toString('latin1'));
const ALL_GOOD = 'a: OK\nb\xc3\xa9 c: OK\n';
const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  ['as printed', LIST],
  ['with CRLF', LIST.replaceAll('\n', '\r\n')],
  ['with CR alone', Buffer.from(LIST.replaceAll('\n', '\r'))],
  ['with blank lines that end in CRLF', `\n${LIST}\n`.replaceAll('\n', '\r\n')],
  ['with a BOM', `\ufeff${LIST}`],
  ['joined from two with a BOM', `\ufeff${A}  a\n\ufeff${B}  bé c\n`],
  ['in UTF-16', utf16(LIST.replaceAll('\n', '\r\n'))],
  ['in big-endian UTF-16', utf16(LIST.trim()).swap16()],
  ['in upper case', `${A.toUpperCase()}  a\n${B.toUpperCase()}  bé c\n`],
  ['with blank lines and comments', `# tags\n\n \t\n  ${A}  a\n  # more\n${B}  bé c\n\n`],
  ['with no last newline', LIST.trim()],
  ['with the * marker', LIST.replaceAll('  ', ' *')],
  ['with one space or a tab', `${A} a\n${B}\tbé c\n`],
  ['in the BSD style', `MAC (a) = ${A}\nmac(bé c)= ${B} \r\n`],
  ['across several chunks', utf16(`${'#\n'.repeat(2 ** 18 - 20)}${LIST}`)],
])('a list %s', (_, list) => {
  const { brwhash, write } = workplace({ ...FILES, list: Buffer.from(list) });
  expect(brwhash(['--check', '--unsealed', 'list'])).toEqual(succeeds(ALL_GOOD));
  if (typeof list !== 'string') return;
  write('list', Buffer.from(`${list}\n${SEAL}`));
  expect(brwhash(['--check', 'list'])).toEqual(succeeds(ALL_GOOD));
});

test.each([
  ['with CRLF and a BOM', `\ufeff${LIST}${SEAL}`.replaceAll('\n', '\r\n')],
  ['with CR alone', `${LIST}${SEAL}`.replaceAll('\n', '\r')],
  ['in UTF-16', utf16(`${LIST}${SEAL}`.replaceAll('\n', '\r\n'))],
  ['in upper case', `${LIST}${SEAL}`.replace(/\w{32,}/g, (digits) => digits.toUpperCase())],
  ['indented, with no last newline', `${LIST}\n  ${SEAL.trim()} `],
])('a seal %s', (_, list) => {
  const { brwhash } = workplace({ ...FILES, list: Buffer.from(list) });
  expect(brwhash(['--check', 'list'])).toEqual(succeeds(ALL_GOOD));
});

test('spaces at the end of a line belong to the name, and the error says so', () => {
  const { status, stderr } = workplace(FILES).brwhash(['-c'], { input: sealed(`${A}  a \n`) });
  expect(status).toBe(1);
  expect(stderr).toContain('a : no such file or directory (the name ends in white space)');
});

test('a list may be standard input, or name it', () => {
  const { brwhash } = workplace({ ...FILES, list: sealed(`${A}  -\n`) });
  const input = Buffer.from(LIST + SEAL);
  expect(brwhash(['-c'], { input })).toEqual(succeeds(ALL_GOOD));
  expect(brwhash(['-c', 'list'], { input: 'first' })).toEqual(succeeds('-: OK\n'));
  expect(brwhash(['-c', '-'], { input: sealed(`${mac(key, '', 'hex')}  -\n`) }).status).toBe(1);
});

test('each kind of failure, and --quiet and --status', () => {
  const list = `${A}  a\n${B}  a\n${A}  absent\n${A.slice(0, -1)}${A.at(-1) === '0' ? 1 : 0}  a\n`;
  const { brwhash } = workplace({
    ...FILES,
    list: sealed(list),
    good: sealed(`${A}  a\n`),
    bad: sealed(`${B}  a\n`),
  });
  const failures = 'a: FAILED\nabsent: FAILED open or read\na: FAILED\n';
  const stderr = `brwhash: absent: no such file or directory
brwhash: WARNING: 1 listed file could not be read
brwhash: WARNING: 2 computed checksums did NOT match\n`;
  expect(brwhash(['-c', 'list'])).toEqual({ status: 1, stdout: `a: OK\n${failures}`, stderr });
  expect(brwhash(['-c', '--quiet', 'list', 'good'])).toEqual({
    status: 1,
    stdout: failures,
    stderr,
  });
  expect(brwhash(['-c', '--status', 'bad'])).toEqual({ status: 1, stdout: '', stderr: '' });
  for (const flag of ['--quiet', '--status'])
    expect(brwhash(['-c', flag, 'good'])).toEqual(succeeds(''));
  expect(brwhash(['-c', 'good'], { env: { BRWHASH_KEY: '01'.repeat(32) } }).status).toBe(1);
});

test.each([
  ['words', 'expected 32 hex digits'],
  [A, 'expected 32 hex digits'],
  [`${A}00  a`, 'mac gives 32 hex digits, but the line has 34'],
  [`\\${A}  a\\t`, 'the file name has an escape'],
  [`\\${A}  a\\`, 'the file name has an escape'],
  [`${A}  a\0b`, 'the file name holds a zero byte'],
  [`SHA256 (a) = ${sha256('first', 'hex')}`, 'the line is not for mac'],
])('the malformed line %j is named by number, and fails the check', (line, text) => {
  const { brwhash } = workplace({ ...FILES, list: `# one\n\n${line}\n${sealed(`${A}  a\n`)}` });
  const { status, stdout, stderr } = brwhash(['-c', 'list']);
  expect({ status, stdout }).toEqual({ status: 1, stdout: 'a: OK\n' });
  expect(stderr).toContain(`brwhash: list: line 3: ${text}`);
  expect(stderr).not.toContain(A);
});

test.each([
  ['empty', 'the list has no entry to check'],
  ['comments', 'the list has no entry to check'],
  ['absent', 'no such file or directory'],
  ['zeros', 'line 1 is too long to be text'],
])('the list "%s" fails, and the next is checked', (list, text) => {
  const files = {
    empty: '',
    comments: '# a\n\n',
    zeros: new Uint8Array(2 ** 21),
    good: sealed(`${A}  a\n`),
  };
  expect(workplace({ ...FILES, ...files }).brwhash(['-c', list, 'good'])).toEqual({
    status: 1,
    stdout: 'a: OK\n',
    stderr: `brwhash: ${list}: ${text}\n`,
  });
});

test.each(['mac', 'sha256'])('junk without end is given up after 100 lines, for %s', (name) => {
  const { status, stdout, stderr } = workplace().shell(`yes | brwhash -a ${name} -c 2>&1 | cat`);
  const lines = stdout.trim().split('\n');
  expect({ status, stderr, count: lines.length }).toEqual({ status: 0, stderr: '', count: 101 });
  expect(lines.slice(-2)).toEqual([
    expect.stringContaining('line 100: expected'),
    'brwhash: -: giving up after 100 bad lines',
  ]);
  expect(workplace().shell(`yes | brwhash -a ${name} -c`).status).toBe(1);
});

test.for([
  ['app.tar: OK\x1b[8m', 'app.tar: OK\\x1b[8m'],
  ['a\x0cb\x08\x7f', 'a\\x0cb\\x08\\x7f'],
  ['csi \xc2\x9b8m \x9b8m', 'csi \\xc2\\x9b8m \\x9b8m'],
  ['right to left \xe2\x80\xae', 'right to left \\xe2\\x80\\xae'],
  ['caf\xc3\xa9 \xe2\x80\x9c', 'caf\xc3\xa9 \xe2\x80\x9c'],
])('a terminal shows the name %j as text, and a pipe gets its bytes', ([name, shown], { skip }) => {
  const list = `${sha256('other', 'hex')}  ${name}\n`;
  const { brwhash, onTerminal } = workplace({ [name]: 'data', '.list': list });
  expect(brwhash(['-a', 'sha256', '-c', '.list']).stdout).toBe(`${name}: FAILED\n`);
  expect(onTerminal('-a sha256 -c .list', skip).split('\n')[0]).toBe(`${shown}: FAILED`);
  expect(onTerminal('-a sha256 *', skip)).toBe(`${sha256('data', 'hex')}  ${shown}\n`);
});

test.each([
  ['back\\slash', String.raw`\back\\slash`],
  ['new\nline', String.raw`\new\nline`],
  ['a: OK\rb', String.raw`\a: OK\rb`],
  [String.raw`\new\nline`, String.raw`\\\new\\nline`],
  ["it's two words", "it's two words"],
])('a verdict spells the name %j as its entry does', (name, spelt) => {
  const { brwhash } = workplace({ [name]: 'data' });
  const input = brwhash(['-a', 'sha256', name]).stdout;
  expect(input.replace(`${sha256('data', 'hex')}  `, '')).toBe(`${spelt}\n`);
  expect(brwhash(['-a', 'sha256', '-c'], { input })).toEqual(succeeds(`${spelt}: OK\n`));
});

test('a carriage return that a list has not escaped is escaped in the verdict', () => {
  const input = `${sha256('data', 'hex')}  a\rb\n`;
  const { brwhash } = workplace({ 'a\rb': 'data' });
  expect(brwhash(['-a', 'sha256', '-c'], { input })).toEqual(succeeds('\\a\\rb: OK\n'));
});

describe.each(['sha256', 'sha384', 'sha512'])('%s beside coreutils', (name) => {
  const NAMES = [
    ...['plain', 'two  spaces', ' leading', 'trailing ', '*star', '#hash', '-dash', 'tab\there'],
    ...['back\\slash', 'new\nline', 'return\r', 'all\\n\n\r', "it's (a) = 00", 'caf\xc3\xa9'],
    ...(process.platform === 'linux' ? ['not utf-8 \xe9\xff'] : []),
  ];
  const place = (skip) => {
    const here = workplace(Object.fromEntries(NAMES.map((file) => [file, raw(file)])));
    const version = here.run(`${name}sum`, ['--version']).stdout ?? '';
    const [, major, minor] = /GNU coreutils\) (\d+)\.(\d+)/.exec(version) ?? [];
    const release = 100 * major + Number(minor);
    skip(!(release >= 900), 'GNU coreutils 9 is missing');
    // Before 9.4 only a newline makes a verdict escape a name, and from 9.11 on it is quoted.
    const spellsAlike = (file) =>
      release < 904 ? /\n|^[^\\\r]*$/.test(file) : release < 911 || /^[\w-]+$/.test(file);
    return { ...here, spellsAlike };
  };

  test('prints the same lines', ({ skip }) => {
    const { shell } = place(skip);
    const theirs = shell(`${name}sum -- * -`);
    expect(theirs.stdout.split('\n').length).toBe(NAMES.length + 2);
    expect(shell(`brwhash -a ${name} -- * -`)).toEqual(theirs);
  });

  const WRITING = [
    '-b',
    '-t',
    '-bt',
    '-tb',
    '--tag',
    '-t --tag',
    '--tag -b',
    '-z',
    '-z --ta',
    '-zb',
  ];
  test.for(WRITING)('prints the same under %s', (flags, { skip }) => {
    const { shell } = place(skip);
    expect(shell(`brwhash -a ${name} ${flags} -- *`)).toEqual(shell(`${name}sum ${flags} -- *`));
  });

  test.for(['', '--binary', '--tag'])('gives the same verdicts on %j', (flag, { skip }) => {
    const { shell, spellsAlike, write } = place(skip);
    const input = shell(`${name}sum ${flag} -- *`).stdout;
    const verdicts = ({ status, stdout }) => {
      const lines = stdout.split('\n');
      expect(lines).toHaveLength(NAMES.length + 1);
      const compared = NAMES.toSorted().map((file, i) =>
        spellsAlike(file) ? lines[i] : lines[i].split(': ').at(-1),
      );
      return [status, compared];
    };
    for (const status of [0, 1]) {
      const ours = shell(`brwhash -a ${name} -c`, { input });
      expect(ours.status).toBe(status);
      expect(verdicts(ours)).toEqual(verdicts(shell(`${name}sum -c`, { input })));
      write('new\nline', 'changed');
    }
  });
});

test("OpenSSL's spelling of a label is understood", () => {
  const input = `SHA2-256(a)= ${sha256('first', 'hex')}\n`;
  expect(workplace(FILES).brwhash(['-a', 'sha256', '-c'], { input })).toEqual(succeeds('a: OK\n'));
});

describe('the flags of sha256sum, side by side', () => {
  const line = (name, contents) => `${sha256(contents, 'hex')}  ${name}\n`;
  const LISTS = {
    good: line('a', 'first'),
    some: line('absent', '') + line('a', 'first'),
    none: line('absent', ''),
    bad: line('absent', '') + line('a', 'other'),
    folder: line('.', '') + line('a', 'first'),
  };
  const place = (skip) => {
    const here = workplace({ ...FILES, ...LISTS, junk: `junk\n${LISTS.good}` });
    skip(!here.run('sha256sum', ['--version']).stdout?.includes('GNU'), 'coreutils is missing');
    return (args) =>
      ['brwhash -a sha256', 'sha256sum'].map((program) => here.shell(`${program} ${args}`));
  };
  const gist = ({ status, stdout, stderr }) => ({
    status,
    stdout,
    summary: stderr.match(/WARNING.*|no file was verified/g),
  });

  test.for([
    '--ignore-missing',
    '--ign --q',
    '--ignore-missing --status',
    '--status --quiet',
    '--quiet --status -c',
    '--status -w',
    '--strict --warn --strict',
  ])('-c %s', (flags, { skip }) => {
    const both = place(skip);
    const runs = [...Object.keys(LISTS), 'good none', '--strict junk'].map((lists) =>
      both(`-c ${flags} ${lists}`).map(gist),
    );
    expect(runs.map(([ours]) => ours)).toEqual(runs.map(([, theirs]) => theirs));
  });

  const REFUSED = [
    '-cb',
    '-ct',
    '-cz',
    '-c --tag',
    '--tag -t',
    '-w',
    '--strict',
    '--ignore-missing',
  ];
  test.for(REFUSED)('%s is refused', (flags, { skip }) => {
    const results = place(skip)(`${flags} good`).map(({ status, stdout }) => [status, stdout]);
    expect(results).toEqual([
      [2, ''],
      [1, ''],
    ]);
  });

  test.each(['mac', 'hmacSha256'])('a sealed list of %s checks in any style', (name) => {
    const { shell } = workplace(FILES);
    for (const flags of ['--tag *', '-b *', `-z * | tr '\\0' '\\n'`]) {
      const script = `brwhash -a ${name} ${flags} | brwhash -a ${name} -c`;
      expect(shell(script)).toEqual(succeeds(ALL_GOOD));
    }
  });
});
