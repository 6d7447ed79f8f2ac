// Random sequences of update, clone and digest, on several live hashers and every kernel at once.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, keysFor } from '../../support/arbitraries.js';
import { hex, pattern, utf8 } from '../../support/bytes.js';
import { asDeclared, decimated, masked } from '../../support/candidates.js';
import { isMac, isOneTime, takesParts } from '../../support/shapes.js';
import { SLOW } from '../support.js';
import { fuzz } from './fuzz.js';

const plain = [
  ...asDeclared,
  ...[1305, 1271].flatMap((prime) => [2, 3, 5, 8, 13, 16].map((c) => decimated(prime, c))),
];
const universal = plain.filter(({ facts }) => facts.kind === 'universal');
const candidates = [...plain, ...universal.map((each) => masked(each, pattern('lcg', 24)))];

const nearMultiple = fc
  .tuple(fc.constantFrom(15, 16, 60, 64, 240, 256, 496, 8192), fc.nat(8), fc.nat(2))
  .map(([unit, count, more]) => unit * (count + 1) + more - 1);
const bytes = bytesOf(fc.oneof(fc.nat(20), fc.nat(300), fc.nat(5000), nearMultiple));

/** Halves of surrogate pairs, alone and together, in short text and across the end of a piece. */
const text = fc
  .tuple(
    fc.oneof(fc.nat(30), fc.integer({ min: 8180, max: 8192 })),
    fc.array(fc.constantFrom('a', 'é', '€', '\ud83d', '\ude00', '\0')),
  )
  .map(([before, units]) => 'x'.repeat(before) + units.join(''));

const FORMS = [
  (data) => data,
  (data) => data.slice().buffer,
  (data) => unaligned(data, ArrayBuffer),
  (data) => unaligned(data, SharedArrayBuffer),
];

function unaligned(data, Type) {
  const buffer = new Type(data.length + 4);
  new Uint8Array(buffer).fill(0xa5).set(data, 3);
  return new DataView(buffer, 3, data.length);
}

const update = fc.record({ data: fc.oneof(bytes, bytes, text), form: fc.constantFrom(...FORMS) });
const others = fc.constantFrom('clone', 'clone', 'next', 'digest', 'destroy', 'refused');
const steps = fc.array(fc.tuple(fc.nat(), fc.oneof(update, update, others)), {
  maxLength: 24,
  size: 'max',
});

/** Plays the steps. `start` gives a hasher, and the result is all the digests and refusals in order. */
function play(start, list) {
  const [hashers, results] = [[start()], []];
  const attempt = (action) => {
    try {
      return action();
    } catch (error) {
      expect(error.message).toContain('toWellFormed()');
      results.push('ill-formed');
    }
  };
  const finish = (hasher) => results.push(attempt(() => hasher.digest('hex')));
  for (const [which, step] of list) {
    const i = which % hashers.length;
    const hasher = hashers[i];
    const data = typeof step.data === 'string' ? step.data : step.form?.(step.data);
    if (step.form) attempt(() => hasher.update(data));
    else if (step === 'clone') hashers.push(hasher.clone?.() ?? start());
    else if (step === 'next') attempt(() => hasher.next?.());
    else if (step === 'refused') expect(() => hasher.update(7)).toThrow(TypeError);
    else if (step === 'digest') finish(hashers.splice(i, 1)[0]);
    else hashers.splice(i, 1)[0].destroy();
    if (hashers.length === 0) hashers.push(start());
  }
  for (const hasher of hashers) finish(hasher);
  return results;
}

/** A hasher that only collects its bytes and joins its text, and leaves the rest to the reference. */
function model({ facts, reference }, key, parts = [[]], given = '') {
  let run = given;
  const check = (text) => {
    if (isMac(facts) && !text.isWellFormed()) throw new TypeError('toWellFormed()');
  };
  const endRun = () => {
    check(run);
    parts.at(-1).push(utf8(run));
    run = '';
  };
  return {
    update(data) {
      if (typeof data === 'number') throw new TypeError('no bytes');
      if (typeof data === 'string') {
        check((run + data).replace(/[\ud800-\udbff]$/, ''));
        run += data;
      } else if (data.byteLength > 0) {
        endRun();
        const view = ArrayBuffer.isView(data)
          ? [data.buffer, data.byteOffset, data.byteLength]
          : [data];
        parts.at(-1).push(new Uint8Array(...view));
      }
    },
    clone: isOneTime(facts)
      ? undefined
      : () =>
          model(
            { facts, reference },
            key,
            parts.map((part) => [...part]),
            run,
          ),
    next() {
      if (!takesParts(facts)) return;
      endRun();
      parts.push([]);
    },
    destroy() {},
    digest() {
      endRun();
      const joined = parts.map((part) => new Uint8Array(Buffer.concat(part)));
      return hex(reference(key, takesParts(facts) ? joined : joined[0]));
    },
  };
}

test('every back end and kernel gives what the reference does', SLOW, async () => {
  const keyed = fc
    .nat(candidates.length - 1)
    .chain((i) => fc.tuple(fc.constant(i), keysFor(candidates[i].facts)));
  const property = fc.property(keyed, fc.boolean(), steps, ([i, key], prepares, list) => {
    const { name, versions } = candidates[i];
    const expected = play(() => model(candidates[i], key), list);
    for (const [host, algorithm] of versions) {
      const prepared = prepares ? algorithm.withKey?.(key) : undefined;
      const start = () => prepared?.create() ?? algorithm.create(key);
      expect(play(start, list), `${name} on ${host}`).toEqual(expected);
    }
  });
  await fuzz('sequences', 500, property);
});
