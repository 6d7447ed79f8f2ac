// npm run check -- timing: looks for a difference in time between a fixed secret and random ones.
import { cpus } from 'node:os';
import { measure, type Subject } from './measure.js';
import { control, SUBJECTS } from './subjects.js';
import { LIMIT, strongestDifference } from './welch.js';

const SAMPLES = 100_000;

/** A leak is there each time, and a disturbance is not. So a finding must repeat. */
const TRIES = 3;

function differenceIn(subject: Subject): number {
  let least = Number.POSITIVE_INFINITY;
  for (let i = 0; i < TRIES && least > LIMIT; i++) {
    least = Math.min(least, strongestDifference(measure(subject, SAMPLES)));
  }
  console.log(
    `${least > LIMIT ? 'differs' : 'alike  '} |t| = ${least.toFixed(1).padStart(5)}  ${subject.title}`,
  );
  return least;
}

console.log(`${cpus()[0].model}, Node ${process.versions.node}, ${SAMPLES} timings of each`);
if (differenceIn(control()) <= LIMIT) {
  console.log('This machine is too noisy, or its clock too coarse, to show even that leak.');
  process.exit(1);
}

const filter = process.argv[2] ?? '';
const found = SUBJECTS.filter(({ title }) => title.includes(filter)).map(differenceIn);
const failed = found.filter((t) => t > LIMIT).length;
console.log(`${found.length - failed} passed, ${failed} failed`);
process.exitCode = failed > 0 || found.length === 0 ? 1 : 0;
