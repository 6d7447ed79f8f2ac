// The file of results, and what is made from it.
import { expect, test } from 'vitest';
import { actionText } from '../../bench/suite/action.ts';
import { parseResults, resultsText } from '../../bench/suite/results.ts';
import { terminalText } from '../../bench/suite/terminal.ts';
import { sizeText } from '../../bench/suite/words.ts';
import { blocksIn } from '../support/docs.js';
import { SAMPLE, withMember } from '../support/results.js';

const parse = (text, encoding) => parseResults(Buffer.from(text, encoding));

test('version 1 is read whole, and written back with the members that are not known', () => {
  expect(JSON.parse(resultsText(parse(SAMPLE)))).toEqual(JSON.parse(SAMPLE));
});

test.each([
  ['a byte order mark', `\ufeff${SAMPLE}`, 'utf8'],
  ['CRLF', SAMPLE.replaceAll('\n', '\r\n'), 'utf8'],
  ['UTF-16', `\ufeff${SAMPLE}`, 'utf16le'],
])('a file may have %s', (_, text, encoding) => {
  expect(parse(text, encoding)).toEqual(JSON.parse(SAMPLE));
});

test('the example in docs/benchmarks.md is read, and shows every member', () => {
  const [example] = blocksIn('docs/benchmarks.md', 'json');
  const membersOf = ({ note: _, ...results }) =>
    [results, results.lines[0], results.lines[0].points[0]].map((each) => Object.keys(each).sort());
  expect(membersOf(parse(example))).toEqual(membersOf(JSON.parse(SAMPLE)));
});

test.each([
  [' \n', 'it is empty'],
  [SAMPLE.slice(0, 500), 'it is not JSON'],
  ['null', 'it lacks "format"'],
  [actionText(JSON.parse(SAMPLE)), 'it lacks "format"'],
  [withMember('version', 2), 'version 2 of the format, and needs a newer release'],
  [withMember('version', '1'), 'version must be the number 1'],
  [withMember('machine', undefined), 'machine is missing'],
  [withMember('machine.cpu', 7), 'machine.cpu must be text'],
  [withMember('date', 'yesterday'), 'date must be a time'],
  [withMember('lines', []), 'lines must not be empty'],
  [withMember('lines.1', null), 'lines.1 must be an object'],
  [withMember('lines.1.kind', 'toString'), 'lines.1.kind must be one of mac'],
  [withMember('lines.1.id', 'poly1305/native-avx2/new'), 'lines.1.id is that of an earlier line'],
  [withMember('lines.0.peers', ['absent']), 'lines.0.peers names a line that is not there'],
  [withMember('lines.0.points.1.bytes', 16), 'lines.0.points must rise'],
  [withMember('lines.0.points.1.nanoseconds', 0), 'lines.0.points.1.nanoseconds must be a number'],
  [withMember('lines.0.points.1.rounds', ['1']), 'lines.0.points.1.rounds.0 must be a number'],
])('malformed file %# is refused with its cause', (text, cause) => {
  expect(() => parse(text)).toThrow(cause);
});

test('the terminal shows speeds with their spread, and ratios to the fastest peer', () => {
  const text = terminalText(parse(SAMPLE)).replace(/ +/g, ' ');
  const ours = '| poly1305, brwhash native-avx2 |';
  expect(text).toContain('# Node 20.0.0 on a made-up CPU');
  expect(text).toContain(`${ours} one-time MAC | 100 ns ±10% | 200 ns ±0% | 2.00 GB/s ±0% |`);
  expect(text).toContain('| [2] poly1305, libsodium.js | one-time MAC | 500 ns ±10% |');
  expect(text).toContain(`${ours} 3.00× ±0% [1] win | 1.05× ±10% [2] tie | 0.50× ±0% [2] LOSS |`);
  expect(text).toContain('Skipped poly1305/sodium-native/given: it has no addon here');
});

test('text from a file cannot steer the terminal', () => {
  const text = terminalText(parse(withMember('machine.cpu', 'a\x1b[2Jb')));
  expect(text).toContain('a\ufffd[2Jb');
});

test('github-action-benchmark gets an entry for each point, under a name that lasts', () => {
  const entries = JSON.parse(actionText(parse(SAMPLE)));
  expect(new Set(entries.map(({ name }) => name)).size).toBe(9);
  expect(entries[0]).toEqual({
    name: 'poly1305/native-avx2/new, 16 B, Node',
    unit: 'ns/call',
    value: 100,
    range: '± 10',
    extra: 'one-time MAC\npoly1305(key, message)\nNode 20.0.0 on a made-up CPU',
  });
});

test.each([
  [0, '0 B'],
  [5000, '5000 B'],
  [2 ** 16, '64 KiB'],
  [12_345, '12.1 KiB'],
  [5_000_001, '4.77 MiB'],
  [477 * 2 ** 20, '477 MiB'],
  [2 ** 34 + 1, '16.0 GiB'],
])('a size of %i bytes reads as %s', (size, text) => {
  expect(sizeText(size)).toBe(text);
});

test("an entry's name has the exact size", () => {
  const json = withMember('lines.0.points.2.bytes', 5_000_001);
  expect(JSON.parse(actionText(parse(json)))[2].name).toContain(', 5000001 B, ');
});
