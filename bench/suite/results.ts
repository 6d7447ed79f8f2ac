// The file of results, as docs/benchmarks.md defines it. Every later release must read version 1.
import * as v from 'valibot';
import type { Line, Point, Results } from '../package/types.js';

export type { Line, Point, Results };

export const FORMAT = 'brwhash-bench';
export const VERSION = 1;
export const OURS = 'brwhash';

const text = v.pipe(v.string('must be text'), v.maxLength(1000, 'is over 1,000 characters long'));
const numberIn = (least: number, most: number) => {
  const problem = `must be a number from ${least} to ${most}`;
  return v.pipe(v.number(problem), v.minValue(least, problem), v.maxValue(most, problem));
};
const count = v.pipe(numberIn(1, 2 ** 40), v.integer('must be a whole number'));
const time = numberIn(0.001, 1e13);
const oneOf = <const T extends string>(...names: T[]) =>
  v.picklist(names, `must be one of ${names.join(', ')}`);
const listOf = <T extends v.GenericSchema>(item: T, least: number, most: number) =>
  v.pipe(
    v.array(item, 'must be a list'),
    v.minLength(least, 'must not be empty'),
    v.maxLength(most, `must have at most ${most} entries`),
  );
/** Members that a later release adds are kept. */
const record = <T extends v.ObjectEntries>(members: T) =>
  v.looseObject(members, ({ input }) => (input === undefined ? 'is missing' : 'must be an object'));

const point = record({
  bytes: count,
  nanoseconds: time,
  low: time,
  high: time,
  rounds: listOf(time, 1, 3000),
});

const line = record({
  id: text,
  library: text,
  version: v.nullable(text),
  backend: v.nullable(text),
  algorithm: text,
  kind: oneOf('mac', 'one-time-mac', 'universal', 'prf', 'hash'),
  needsNonce: v.optional(v.boolean('must be true or false')),
  output: oneOf('new', 'given'),
  call: text,
  task: v.optional(text),
  peers: listOf(text, 0, 100),
  points: listOf(point, 1, 100),
});

const results = record({
  format: v.literal(FORMAT),
  version: v.literal(VERSION),
  date: v.pipe(text, v.isoTimestamp('must be a time such as 2026-12-27T12:00:00Z')),
  machine: record({ cpu: text, cores: v.nullable(count), system: text }),
  runtime: record({ name: text, version: text }),
  backend: text,
  method: record({ rounds: count, milliseconds: numberIn(0, 1e6) }),
  complete: v.boolean('must be true or false'),
  skipped: listOf(record({ id: text, reason: text }), 0, 2000),
  lines: listOf(line, 1, 2000),
});

/** Call this before reading a file. */
export function checkFileSize(bytes: number): void {
  if (bytes > 2 ** 25) throw new Error('it is too large to be results');
}

function parseJson(json: string): unknown {
  if (json.trim() === '') throw new Error('it is empty');
  try {
    return JSON.parse(json);
  } catch (error) {
    throw new Error(`it is not JSON (${(error as Error).message})`);
  }
}

function refuseBrokenLinks({ lines }: Results): void {
  const ids = lines.map(({ id }) => id);
  const repeat = ids.findIndex((id, i) => ids.indexOf(id) !== i);
  if (repeat >= 0) throw new Error(`lines.${repeat}.id is that of an earlier line`);
  for (const [i, { peers, points }] of lines.entries()) {
    if (!peers.every((peer) => ids.includes(peer))) {
      throw new Error(`lines.${i}.peers names a line that is not there`);
    }
    if (points.some(({ bytes }, k) => k > 0 && bytes <= points[k - 1].bytes)) {
      throw new Error(`lines.${i}.points must rise in bytes`);
    }
  }
}

/** The error says what is wrong with the file, and where. */
export function parseResults(file: Uint8Array): Results {
  // Windows PowerShell saves UTF-16.
  const encoding = file[0] === 0xff && file[1] === 0xfe ? 'utf-16le' : 'utf-8';
  const json = parseJson(new TextDecoder(encoding).decode(file));
  const { format, version } = Object(json);
  if (format !== FORMAT) {
    throw new Error(`it lacks "format": "${FORMAT}", which --json writes`);
  }
  if (version !== VERSION) {
    throw new Error(
      Number.isInteger(version) && version > VERSION
        ? `it has version ${version} of the format, and needs a newer release of brwhash`
        : `version must be the number ${VERSION}`,
    );
  }
  const { success, output, issues } = v.safeParse(results, json, { abortEarly: true });
  if (!success) throw new Error(`${v.getDotPath(issues[0])} ${issues[0].message}`);
  refuseBrokenLinks(output);
  return output;
}

/** Indented, with each point on one line. */
export function resultsText(run: Results): string {
  const json = JSON.stringify(run, null, 2);
  return `${json.replace(/\{\n *"bytes": [^}]*\}/g, (each) => each.replace(/\n */g, ''))}\n`;
}
