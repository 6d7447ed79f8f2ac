// The command's lists of digests: against a second parser that uses no regular expression, and
// through files as editors save them.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesOf } from '../../../src/cli/lines.ts';
import { formatEntry, parseEntry } from '../../../src/cli/list-format.ts';
import { temporaryFolder } from '../../support/process.js';
import { SLOW } from '../support.js';
import { fuzz, mutated } from './fuzz.js';

const ALGORITHM = { name: 'siphash24', outputLength: 8 };
const SYNTAX = [...' \t*\\()=#-\r\n\0nr0fG\xa0\xff', '\\\\', ') = ', '\xef\xbb\xbf'];

/** The command's strings hold a byte in each character. */
const byte = fc.nat(255).map(String.fromCharCode);
const names = fc
  .array(fc.oneof(fc.constantFrom(...SYNTAX), byte), { minLength: 1, maxLength: 12 })
  .map((pieces) => pieces.join('').replaceAll('\0', '0'));
const digests = fc
  .uint8Array({ minLength: 8, maxLength: 8 })
  .map((b) => Buffer.from(b).toString('hex'));
const entries = fc.record({ digest: digests, name: names }, { noNullPrototype: true });

const HEX = '0123456789abcdefABCDEF';
const BLANK = ' \t';
const WORD = `${HEX}ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ_-`;

/** How many characters of the set the text starts with, and ends with. */
const leading = (text, set) => [...text, undefined].findIndex((c) => !c || !set.includes(c));
const trailing = (text, set) => leading([...text].reverse(), set);
const cutEnd = (text, set) => text.slice(0, text.length - trailing(text, set));

function tagged(text) {
  const label = text.slice(0, leading(text, WORD));
  const opening = [`${label}(`, `${label} (`].find((start) => text.startsWith(start));
  const trimmed = cutEnd(text, BLANK);
  const digest = trimmed.slice(cutEnd(trimmed, HEX).length);
  const toEquals = cutEnd(cutEnd(trimmed, HEX), BLANK);
  const toBracket = cutEnd(toEquals.slice(0, -1), BLANK);
  const name = toBracket.slice(opening?.length, -1);
  const holds =
    label && opening && digest && name && toEquals.endsWith('=') && toBracket.endsWith(')');
  return holds ? { label, digest, name } : undefined;
}

function plain(text) {
  const digest = text.slice(0, leading(text, HEX));
  const rest = text.slice(digest.length + 1);
  if (!digest || !rest || !BLANK.includes(text[digest.length])) return undefined;
  return { digest, name: rest.length > 1 && ' *'.includes(rest[0]) ? rest.slice(1) : rest };
}

function unescaped(name) {
  let result = '';
  for (let i = 0; i < name.length; i++) {
    const character = name[i] === '\\' ? { '\\': '\\', n: '\n', r: '\r' }[name[++i]] : name[i];
    if (character === undefined) return undefined;
    result += character;
  }
  return result;
}

function secondOpinion(line) {
  const text = line[0] === '\\' ? line.slice(1) : line;
  const { label = ALGORITHM.name, digest, name } = tagged(text) ?? plain(text) ?? {};
  if (label.toLowerCase().replaceAll('-', '') !== ALGORITHM.name) return undefined;
  if (digest?.length !== 16 || name.includes('\0')) return undefined;
  const meant = text === line ? name : unescaped(name);
  return meant && { digest, name: meant };
}

const FORMATS = [
  (entry) => formatEntry(entry).slice(0, -1),
  ({ digest, name }) => `${digest.toUpperCase()} *${name}`,
  ({ digest, name }) => `${digest} ${name}`,
  ({ digest, name }) => `SipHash-2-4 (${name}) = ${digest}`,
  ({ digest, name }) => `\\siphash24(${name})= ${digest}`,
];

const SAVINGS = [
  (text) => Buffer.from(text.replaceAll('\n', '\r'), 'latin1'),
  (text) => Buffer.from(text.replaceAll('\n', '\r\n\r\n'), 'latin1'),
  (text) => Buffer.from(text, 'latin1'),
  (text) => Buffer.from(`\xef\xbb\xbf${text.replaceAll('\n', '\r\n')}`, 'latin1'),
  (text) => Buffer.from(`# a comment\n\n${text.replaceAll('\n', '\n \t').slice(0, -3)}`, 'latin1'),
];

async function read(path, contents) {
  writeFileSync(path, contents);
  const parsed = [];
  for (const { text } of [...linesOf(path)].flat()) parsed.push(parseEntry(text, ALGORITHM));
  return parsed;
}

test('a line is read as a second parser reads it, and a list as it was written', SLOW, async () => {
  const path = join(temporaryFolder(), 'list');
  const line = fc
    .tuple(entries, fc.constantFrom(...FORMATS))
    .map(([entry, format]) => format(entry));
  const lines = fc.array(mutated(line, SYNTAX, byte), { minLength: 10, maxLength: 10 });
  const property = fc.asyncProperty(
    lines,
    fc.array(entries),
    fc.constantFrom(...SAVINGS),
    async (texts, list, save) => {
      for (const text of texts) {
        const entry = parseEntry(text, ALGORITHM);
        // An error must not quote the line, which may be a key.
        if (typeof entry === 'string') expect(entry).not.toMatch(/[0-9a-f]{8}/i);
        expect(typeof entry === 'string' ? undefined : entry).toEqual(secondOpinion(text));
      }
      expect(await read(path, save(list.map((entry) => formatEntry(entry)).join('')))).toEqual(
        list,
      );
    },
  );
  await fuzz('lists', 1000, property);
});

test('a file that is UTF-16 is read as the same list in UTF-8', SLOW, async () => {
  const path = join(temporaryFolder(), 'list');
  const name = fc.string({ unit: 'grapheme', minLength: 1 });
  const lists = fc
    .array(fc.record({ digest: digests, name }))
    .map((list) => list.map((entry) => formatEntry(entry)).join(''));
  await fc.assert(
    fc.asyncProperty(lists, fc.boolean(), async (text, swaps) => {
      const wide = Buffer.from(`\ufeff${text}`, 'utf16le');
      expect(await read(path, swaps ? wide.swap16() : wide)).toEqual(await read(path, text));
    }),
    { seed: 1305, numRuns: 200 },
  );
});
