// Times one call on a fixed secret and on random ones, in a random order.
import { randomFillSync } from 'node:crypto';
import type { Samples } from './welch.js';

export interface Subject {
  readonly title: string;
  /** The secret of class 0. Class 1 has random bytes of that length. */
  readonly fixed: Uint8Array;
  /** Gives the call for these bytes, which change between calls. */
  readonly over: (secret: Uint8Array) => () => unknown;
  /** Each secret gets a call of its own, since its argument is made from the bytes. */
  readonly remade?: boolean;
}

const ROUND = 2000;

/** All that differs between the classes is made before a round, and reaches the call alike. */
function round({ fixed, over, remade }: Subject, { times, classes }: Samples): void {
  const { length } = fixed;
  const secrets = randomFillSync(new Uint8Array(ROUND * length));
  randomFillSync(classes);
  for (let i = 0; i < ROUND; i++) {
    classes[i] &= 1;
    if (classes[i] === 0) secrets.set(fixed, i * length);
  }
  // A copy, so that the cache holds the two classes alike.
  const all = secrets.slice();
  const views = Array.from({ length: ROUND }, (_, i) => all.subarray(i * length, (i + 1) * length));
  const secret = new Uint8Array(new ArrayBuffer(length));
  const call = over(secret);
  const calls = views.map((view) => (remade ? over(view) : call));
  for (let i = 0; i < ROUND; i++) {
    secret.set(views[i]);
    const start = process.hrtime.bigint();
    calls[i]();
    times[i] = Number(process.hrtime.bigint() - start);
  }
}

export function measure(subject: Subject, count: number): Samples {
  const size = ROUND * Math.ceil(count / ROUND);
  const samples = { times: new Float64Array(size), classes: new Uint8Array(size) };
  const part = (at: number): Samples => ({
    times: samples.times.subarray(at, at + ROUND),
    classes: samples.classes.subarray(at, at + ROUND),
  });
  // The first rounds are overwritten. They let V8 optimise the call.
  for (let i = 0; i < 10; i++) round(subject, part(0));
  for (let at = 0; at < size; at += ROUND) round(subject, part(at));
  return samples;
}
