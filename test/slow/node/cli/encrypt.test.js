// brwhash encrypt, and brwhash decrypt. stream.test.js has what they share with sign and verify.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hex, pattern } from '../../../support/bytes.js';
import { key, raw, succeeds, workplace } from '../../../support/command.js';
import { headerFor, partsOf } from '../../../support/encrypted.js';
import { root } from '../../../support/process.js';
import { flipped, joined } from '../../../support/signed.js';

const data = pattern('lcg', 2_500_000);
const hidden = joined(partsOf(key, headerFor(65_536), data));
const keys = { right: hex(key), a: '0a'.repeat(32), b: '0b'.repeat(32) };
const fails = (status, text) => ({ status, stdout: '', stderr: expect.stringContaining(text) });

test.each([
  'brwhash encrypt $OWN data -o out',
  'cat data | brwhash encrypt $OWN | cat > out',
  'cp data out; brwhash encrypt $OWN -o out out',
])('%s writes the format', (script) => {
  const { shell, pathOf } = workplace({ data });
  expect(shell(script, { env: { OWN: '--context é --chunk-size 5000' } })).toEqual(succeeds(''));
  const out = new Uint8Array(readFileSync(pathOf('out')));
  expect(out.slice(0, 12)).toEqual(headerFor(5000).slice(0, 12));
  expect(Buffer.compare(out, joined(partsOf(key, out, data, 'é')))).toBe(0);
});

test.each([
  'brwhash decrypt hidden -o out',
  'cat hidden | brwhash decrypt | cat > out',
  'cat hidden | brwhash decrypt -o out',
  'BRWHASH_KEY= brwhash decrypt --key-file a --key-file right --key-file=b hidden -o out',
  'BRWHASH_KEY= brwhash decrypt --key-file a --key-file - hidden -o out < right',
  `brwhash encrypt --key-file a data | brwhash decrypt --key-file b --key-file a |
    brwhash encrypt --key-file b | brwhash decrypt --key-file b > out`,
])('%s gives the data back', (script) => {
  const { shell } = workplace({ data, hidden, ...keys });
  expect(shell(`set -eo pipefail; ${script}; cmp data out`)).toEqual(succeeds(''));
});

test('a changed stream leaves no file, and gives a pipe only the chunks before the change', () => {
  const { shell, pathOf } = workplace({ bad: flipped(hidden, 2_000_000) });
  expect(shell('brwhash decrypt bad -o out')).toEqual(fails(1, 'bad: the stream is not authentic'));
  expect(shell('ls -A').stdout).toBe('bad\n');
  expect(shell('brwhash decrypt bad > out').status).toBe(1);
  expect(readFileSync(pathOf('out')).equals(data.subarray(0, 30 * 65_536))).toBe(true);
});

test("the manual's way to a new key spares the file if the old key is wrong", () => {
  const manual = readFileSync(join(root, 'docs/cli.md'), 'utf8');
  const [recipe] = /^brwhash keygen -o new.key\n[^`]*/m.exec(manual);
  const script = `export -f brwhash; ${recipe}`;
  const old = joined(partsOf(key, headerFor(65_536), data, 'b.tar v1'));
  const files = { data, old, 'b.enc': old };
  const wrong = workplace({ ...files, 'secret.key': keys.a });
  expect(wrong.shell(script)).toEqual(fails(1, 'has another key'));
  expect(wrong.shell('cmp old b.enc')).toEqual(succeeds(''));
  const check = "brwhash decrypt --key-file new.key --context 'b.tar v1' b.enc | cmp - data";
  const right = workplace({ ...files, 'secret.key': keys.right });
  expect(right.shell(script + check)).toEqual(succeeds(''));
});

test('a failed write ends the command, though its input stays open', () => {
  const script = 'mkfifo p; exec 3<> p; echo a >&3; ulimit -f 0; brwhash encrypt p -o out';
  expect(workplace().shell(script)).toEqual(fails(1, 'cannot write out: file too large'));
});

test('a terminal gets whole characters, wherever the chunks end', ({ skip }) => {
  const text = 'é€😀'.repeat(70_000);
  const hiddenText = joined(partsOf(key, headerFor(1024), new TextEncoder().encode(text)));
  const shown = workplace({ hiddenText }).onTerminal('decrypt hiddenText', skip);
  expect(shown.includes('\\x')).toBe(false);
  expect(shown.length).toBeGreaterThanOrEqual(text.length);
});

test('plaintext is private while it is written', () => {
  const script = `umask 0; { head -c 200000 hidden
    until ls -A | grep -q brwhash; do sleep 0.05; done; ls -l .brwhash-* >&2; } | brwhash decrypt -o out`;
  expect(workplace({ hidden }).shell(script).stderr).toMatch(/^-rw-------/);
});

test.each([
  ['brwhash decrypt --key-file a --key-file b hidden', 1, 'has another key or context'],
  ['brwhash verify hidden', 1, 'hidden: the stream is encrypted, not signed: decrypt it'],
  ['brwhash sign a | brwhash decrypt', 1, '-: the stream is signed, not encrypted: verify it'],
  ['brwhash decrypt --key-file right --key-file absent hidden', 2, 'key file absent: no such file'],
  ['brwhash decrypt --key-file a --key-file right -o a hidden', 2, 'would replace the key file'],
  ['brwhash decrypt --key-file - --key-file right < hidden', 2, 'cannot hold both'],
  ['brwhash encrypt --key-file a --key-file b hidden', 2, '--key-file is given twice'],
  ['brwhash decrypt --chunk-size 2048 hidden', 2, 'decrypt takes no --chunk-size'],
  ['true | brwhash encrypt -o hidden', 2, 'give --force to replace it'],
  ['BRWHASH_KEY=0a0b brwhash encrypt a', 2, 'takes a key of 64 hex digits, got 4'],
  ['BRWHASH_KEY="correct horse" brwhash encrypt a', 2, 'use age'],
  ['brwhash encrypt -p a', 2, 'use age'],
  ['brwhash decrypt --passphrase=x hidden', 2, 'use age'],
  ['brwhash encrypt -r age1abc a', 2, 'use age'],
  ['brwhash encrypt -R a hidden', 2, 'use age'],
  ['brwhash decrypt -i a hidden', 2, 'use age'],
  ['brwhash -p a', 2, 'unknown option -p'],
  ['(cat a; echo; cat b) | brwhash decrypt --key-file - hidden', 2, 'alone, on one line\n'],
  ['cat a | brwhash encrypt --key-file /dev/stdin -o out', 2, 'cannot hold both'],
  ['cat a | brwhash encrypt --key-file - /dev/fd/0 -o out', 2, 'cannot hold both'],
  ['brwhash decrypt a', 1, 'it does not start as encrypted streams do'],
  ['touch encrypt; brwhash encrypt a', 2, "the argument encrypt is also a file's name"],
])('%s fails', (script, status, text) => {
  expect(workplace({ hidden, ...keys }).shell(script)).toEqual(fails(status, text));
});

test.for(['', '-o /dev/stdout', '-o /dev/tty'])(
  'a terminal gets no ciphertext, and plaintext as text: %s',
  (output, { skip }) => {
    const { onTerminal } = workplace({
      text: joined(partsOf(key, headerFor(1024), raw('a\x1b[8m\n'))),
    });
    expect(onTerminal(`encrypt text ${output}`, skip)).toBe(
      'brwhash: an encrypted stream is not text: give -o FILE, or send it to a pipe\n',
    );
    expect(onTerminal(`decrypt text ${output}`, skip)).toBe('a\\x1b[8m\n');
  },
);
