// Check lists as people get them.
import { sha256 } from 'brwhash';
import { describe, expect, test } from 'vitest';
import { succeeds, workplace } from '../../../support/command.js';

const DIGEST = sha256('first', 'hex');
const LINE = `${DIGEST}  a.txt\n`;
const check = (files, ...args) =>
  workplace({ 'a.txt': 'first', ...files }).brwhash(['-a', 'sha256', '-c', ...args]);

describe('a PGP signed message', () => {
  const signed = (text) =>
    `-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\n${text}-----BEGIN PGP SIGNATURE-----\n` +
    'Version: 2\n\nabcdef0123+/\n=AbCd\n-----END PGP SIGNATURE-----\n';

  test.each([
    ['as it is', signed(LINE), 1],
    ['with CRLF', signed(LINE).replaceAll('\n', '\r\n'), 1],
    ['with spaces at the ends of lines', signed(LINE).replaceAll('\n', ' \t\n'), 1],
    ['with a comment and a label', signed(`# a.txt: 5 bytes\nSHA256 (a.txt) = ${DIGEST}\n`), 1],
    ['with a dash before a line', signed(`- ${LINE}`), 1],
    ['with two entries', signed(LINE + LINE), 2],
  ])('%s checks, and the signature is said not to be checked', (_, list, count) => {
    expect(check({ list }, 'list')).toEqual({
      status: 0,
      stdout: 'a.txt: OK\n'.repeat(count),
      stderr:
        'brwhash: list: its PGP signature was NOT checked (gpg --decrypt checks it, and prints what it covers)\n',
    });
  });

  test.each([
    ['a line before it', LINE + signed(LINE), 'lines outside its PGP signed message'],
    ['a line after it', signed(LINE) + LINE, 'lines outside its PGP signed message'],
    ['a second message', signed(LINE).replace(/^-/gm, ' -') + signed(LINE), 'lines outside'],
    [
      'a message in its signature',
      signed(LINE).split('Version')[0] + signed(LINE),
      'lines outside',
    ],
    ['no end', signed(LINE).split('-----END')[0], 'is cut short'],
    ['no entry', signed(''), 'no entry to check'],
    ['a wrong digest', signed(`${sha256('', 'hex')}  a.txt\n`), 'did NOT match'],
  ])('with %s fails', (_, list, text) => {
    const stderr = expect.stringContaining(text);
    expect(check({ list }, 'list')).toMatchObject({ status: 1, stderr });
  });
});

test.each(['a.txt.sha256', 'a.txt.SHA256', 'a.txt.sha256sum', 'a.txt.sha256.txt'])(
  'a digest alone in %s is that of a.txt',
  (name) => {
    for (const text of [DIGEST, `${DIGEST.toUpperCase()} \r\n`]) {
      expect(check({ [name]: text }, name)).toEqual(succeeds('a.txt: OK\n'));
    }
    expect(check({ [name]: sha256('', 'hex') }, name).stdout).toBe('a.txt: FAILED\n');
  },
);

test.each([
  ['digest', DIGEST, 'a digest alone belongs in a list such as FILE.sha256'],
  ['a.txt.sha256', DIGEST.slice(2), 'sha256 gives 64 hex digits, but the line has 62'],
])('a digest alone in %s that cannot be used says why', (name, digest, text) => {
  const stderr = expect.stringContaining(text);
  expect(check({ [name]: digest }, name)).toEqual({ status: 1, stdout: '', stderr });
});

test("Windows' names are read, unless a file has that very name or a seal covers it", () => {
  const list = `${DIGEST}  .\\a.txt\r\n${DIGEST} *d\\b\r\n\\${DIGEST}  .\\\\d\\\\b\r\n`;
  const { shell } = workplace({ 'a.txt': 'first', list });
  const checked = () => shell('brwhash -a sha256 -c list');
  shell('mkdir d; cp a.txt d/b');
  expect(checked()).toEqual(succeeds('./a.txt: OK\nd/b: OK\n./d/b: OK\n'));
  shell("echo other > 'd\\b'");
  expect(checked().stdout).toContain('\\d\\\\b: FAILED\n');
  const moved = shell("brwhash 'd\\b' > sealed; mv 'd\\b' d/b; brwhash -c sealed");
  expect([moved.status, moved.stdout]).toEqual([1, '\\d\\\\b: FAILED open or read\n']);
});

const UPPER = DIGEST.toUpperCase();
test.each([
  [
    'Get-FileHash',
    `\nAlgorithm   Hash   Path\n---------   ----   ----\nSHA256   ${UPPER}   C:\\a...\n`,
  ],
  ['Get-FileHash', `\nAlgorithm : SHA256\nHash      : ${UPPER}\nPath      : C:\\a.txt\n`],
  ['Get-FileHash', `#TYPE FileHash\n"Algorithm","Hash","Path"\n"SHA256","${UPPER}","C:\\a.txt"\n`],
  ['certutil', `SHA256 hash of a.txt:\n${DIGEST}\nCertUtil: -hashfile command completed.\n`],
  ['certutil', `SHA256-Hash von a.txt:\n${DIGEST}\nCertUtil: -hashfile\n`],
])('the output of %s is named in one message: %#', (program, text) => {
  const list = Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');
  expect(check({ list }, 'list')).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(`^brwhash: list: this is the output of ${program}[^\n]*\n$`),
  });
});
