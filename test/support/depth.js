// How many cases a test takes: few in `npm test`, more in .ci/run, and all in `npm run test:all`.
// A file of test/unit that imports this one runs again in the part `slow` of `npm run test:all`.
import { inject } from 'vitest';

const depth = inject('depth');

/** Picks the value for this run. `ci` defaults to `all`, and `quick` to `ci`. */
export function byDepth({ all, ci = all, quick = ci }) {
  return { all, ci, quick }[depth];
}

/** As the tag `other-host`, for one row of a table of tests. */
export function skipOtherHost(skip, isOther) {
  skip(isOther && depth === 'ci', 'left to test:all, as a second host');
}

/** The items, or in `npm test` every nth of them. */
export const sample = (items, n) => items.filter((_, i) => i % byDepth({ quick: n, all: 1 }) === 0);

/**
 * The subjects, or in `npm test` a sample: `mac` on every back end, and each other algorithm on
 * one. The back ends take turns.
 */
export function sampleSubjects(subjects) {
  const names = [...new Set(subjects.map(({ algorithm }) => algorithm.name))];
  const quick = names.flatMap((name, i) => {
    const versions = subjects.filter(({ algorithm }) => algorithm.name === name);
    return name === 'mac' ? versions : [versions[i % versions.length]];
  });
  return byDepth({ quick, all: subjects });
}
