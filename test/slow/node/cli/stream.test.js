// brwhash sign, and brwhash verify.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pattern } from '../../../support/bytes.js';
import { key, raw, succeeds, workplace } from '../../../support/command.js';
import { headerFor, joined, partsOf } from '../../../support/signed.js';

const data = Buffer.from(pattern('lcg', 2_500_000));
const signed = joined(partsOf(key, headerFor(65_536), data));
const changed = signed.map((byte, i) => (i === 2_000_000 ? byte ^ 1 : byte));
const REFUSAL = 'the stream is not authentic: it was changed or cut, or has another key or context';

test.each([
  'brwhash sign $OWN data -o out',
  'brwhash sign $OWN < data > out',
  'cat data | brwhash sign $OWN -o - - | cat > out',
  'cp data out; brwhash sign $OWN -o out out',
])('%s writes the format', (script) => {
  const { shell, pathOf } = workplace({ data });
  const env = { OWN: '--context é --chunk-size 5000' };
  expect(shell(script, { env })).toEqual(succeeds(''));
  const out = new Uint8Array(readFileSync(pathOf('out')));
  expect(out.slice(0, 12)).toEqual(headerFor(5000).slice(0, 12));
  expect(Buffer.compare(out, joined(partsOf(key, out.slice(0, 44), data, 'é')))).toBe(0);
});

test.each([
  'brwhash verify signed -o out',
  'cat signed | brwhash verify | cat > out',
  'brwhash verify <(cat signed) -o >(cat > out); wait $!',
  'ln -s out link; touch out; brwhash verify signed -o link; test -L link',
  'head -c 9 data > out; brwhash verify signed -o /dev/stdout >> out; tail -c +10 out > o; mv o out',
])('%s gives the data back', (script) => {
  expect(workplace({ data, signed }).shell(`set -e; ${script}; cmp data out`)).toEqual(
    succeeds(''),
  );
});

test('no data is a stream too', () => {
  const script = 'brwhash sign -o s; wc -c < s; brwhash verify s -o out; wc -c < out';
  expect(workplace().shell(script).stdout.split(/\s+/)).toEqual(['60', '0', '']);
});

test.each([
  ['changed', changed, ''],
  ['cut', signed.slice(0, 44 + 65_552), ''],
  ['empty', '', ''],
  ['unsigned', data, '', 'the stream is not authentic: it does not start as signed streams do'],
  ['longer', joined([signed, [10]]), ''],
  ['for another context', signed, '--context other'],
])(
  'a stream that is %s leaves no file, and spares an old one',
  (_, bad, flags, refusal = REFUSAL) => {
    const { shell } = workplace({ bad, old: 'kept' });
    const stderr = `brwhash: bad: ${refusal}\n`;
    for (const name of ['new', 'old']) {
      expect(shell(`brwhash verify ${flags} bad -o ${name}`)).toEqual({
        status: 1,
        stdout: '',
        stderr,
      });
    }
    expect(shell('ls -A; cat old').stdout).toBe('bad\nold\nkept');
  },
);

test('standard output gets just the chunks before a bad one', () => {
  const { shell, pathOf } = workplace({ changed });
  expect(shell('brwhash verify changed > out').status).toBe(1);
  expect(readFileSync(pathOf('out')).equals(data.subarray(0, 30 * 65_536))).toBe(true);
});

test('it ends at a bad chunk, though the pipe stays open', () => {
  const script = 'mkfifo p; exec 3<> p; printf brwstrm1%099d 0 >&3; brwhash verify p';
  expect(workplace().shell(script).stderr).toBe(`brwhash: p: ${REFUSAL}\n`);
});

test('a verified chunk is written while the pipe has no more to give', () => {
  const script = `{ head -c 140000 signed; until [ "$(wc -c < out)" -eq 131072 ]; do sleep 0.05; done
    tail -c +140001 signed; } | brwhash verify > out; cmp data out`;
  expect(workplace({ data, signed, out: '' }).shell(script)).toEqual(succeeds(''));
});

test('pipes that do not block lose nothing, though a write to one is cut short', () => {
  // Node's own streams make a pipe non-blocking, and a process that is killed cannot undo that.
  const unblock = `"$NODE" -e 'process.stdin; process.stdout; process.kill(process.pid, 9)' <&3 & wait`;
  const script = `{ sleep 1; cat signed; } | { exec 3<&0; ${unblock}
    brwhash verify; } 2> /dev/null | { sleep 1.5; cat; } | cmp - data`;
  expect(workplace({ data, signed }).shell(`set -o pipefail; ${script}`)).toEqual(succeeds(''));
});

test.each([1024, 65_536, 2 ** 24])('a long file in chunks of %i bytes stays in order', (size) => {
  const script = `set -e; for i in $(seq 20); do echo $i; cat data; done > long
    brwhash sign --chunk-size ${size} long -o s; cat s | brwhash verify -o out; cmp long out`;
  expect(workplace({ data }).shell(script)).toEqual(succeeds(''));
});

test('a signal leaves no file', () => {
  const script = `mkfifo p; exec 3<> p; "$NODE" "$COMMAND" verify p -o out &
    until ls -A | grep -q brwhash; do sleep 0.05; done; kill $!; wait $!; echo $?; ls -A`;
  expect(workplace().shell(script).stdout).toBe('143\np\n');
});

test('from a pipe, `sign` replaces a file only with --force', () => {
  const { shell } = workplace({ backup: 'good', data: 'new' });
  const stderr = expect.stringContaining(
    'backup exists, and a pipe that fails looks like one that ends',
  );
  for (const script of ['true | brwhash sign -o backup', 'brwhash sign <(cat data) -o backup']) {
    expect(shell(`${script}; echo $?; ls -A; cat backup`)).toEqual({
      status: 0,
      stdout: '2\nbackup\ndata\ngood',
      stderr,
    });
  }
  for (const script of [
    'cat data | brwhash sign --force -o backup',
    'brwhash sign -o backup < data',
  ]) {
    const back = 'cat backup | brwhash verify -o backup; cat backup';
    expect(shell(`echo old > backup; ${script}; ${back}`)).toEqual(succeeds('new'));
  }
});

test('nor does it replace one that appears meanwhile', () => {
  const late = 'until ls -A | grep -q brwhash; do sleep 0.05; done; echo late > out';
  expect(
    workplace().shell(`{ ${late}; } | brwhash sign -o out; echo $?; ls -A; cat out`).stdout,
  ).toBe('2\nout\nlate\n');
});

test('a replaced file keeps its mode', () => {
  const script = 'chmod 660 out; umask 022; brwhash verify signed -o out; ls -l out';
  expect(workplace({ signed, out: '' }).shell(script).stdout).toMatch(/^-rw-rw----.* 2500000 /);
});

test.each([
  ['ulimit -f 100; brwhash verify signed -o out', 1, 'cannot write out: file too large'],
  ['brwhash verify signed -o absent/out', 1, 'cannot write absent/out: no such file or directory'],
  ['brwhash verify signed -o .', 1, 'cannot write .: illegal operation on a directory'],
  ['set -o pipefail; brwhash verify signed | true', 1, 'cannot write: broken pipe'],
  ['brwhash sign absent -o out', 1, 'absent: no such file or directory'],
  ['brwhash sign . -o out', 1, '.: illegal operation on a directory'],
  ['brwhash sign --key-file - -o key signed < key', 2, '-o key would replace the key file'],
  ['brwhash sign signed >> signed', 2, 'signed is the output too'],
  ['brwhash sign --key-file key -o ./key signed', 2, '-o ./key would replace the key file'],
])('%s fails, and leaves all as it was', (script, status, text) => {
  const { shell, pathOf } = workplace({ signed, key: '01'.repeat(32) });
  const stderr = expect.stringMatching(`^brwhash: ${text}.*\n$`);
  expect(shell(script)).toEqual({ status, stdout: '', stderr });
  expect(shell('ls -A').stdout).toBe('key\nsigned\n');
  expect(Buffer.compare(readFileSync(pathOf('signed')), signed)).toBe(0);
});

test('a terminal gets no signed stream, and verified data as text', ({ skip }) => {
  const text = joined(partsOf(key, headerFor(1024), raw('a\x1b[8m\n')));
  const { onTerminal } = workplace({ text });
  expect(onTerminal('sign text', skip)).toContain('a signed stream is not text');
  expect(onTerminal('verify text', skip)).toBe('a\\x1b[8m\n');
});
