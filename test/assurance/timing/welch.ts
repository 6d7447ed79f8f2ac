// The statistics of dudect (Reparaz, Balasch and Verbauwhede, "Dude, is my code constant time?").

/** Timings, each of a call from class 0 or class 1. */
export interface Samples {
  readonly times: Float64Array;
  readonly classes: Uint8Array;
}

/** Beyond this |t|, the classes differ for certain. */
export const LIMIT = 10;

/** Interruptions give timings a long tail, which hides a small difference. So it is cut at each. */
const CUTS = [0.25, 0.5, 0.75, 0.9, 0.99, 1];

/** Welch's t for the timings up to `longest`. */
function welch({ times, classes }: Samples, longest: number): number {
  const [a, b] = [0, 1].map((wanted) => {
    let [count, mean, squares] = [0, 0, 0];
    for (let i = 0; i < times.length; i++) {
      if (classes[i] !== wanted || times[i] > longest) continue;
      const step = times[i] - mean;
      mean += step / ++count;
      squares += step * (times[i] - mean);
    }
    return { mean, variance: squares / (count - 1) / count };
  });
  // With a coarse clock, all the timings under a cut can be equal.
  return (a.mean - b.mean) / Math.sqrt(a.variance + b.variance) || 0;
}

/** The largest |t| under any cut. */
export function strongestDifference(samples: Samples): number {
  const sorted = samples.times.slice().sort();
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1];
  return Math.max(...CUTS.map((share) => Math.abs(welch(samples, at(share)))));
}
