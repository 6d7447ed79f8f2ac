// Bhattacharyya and Sarkar: Poly1305 with zero blocks in front, against a scalar tail.
import { cyclesText, type Findings, saves, savingText } from './claims.js';
import { build, countCycles, PATIENCE } from './cycles.js';

const RANGES = [
  [49, 1000],
  [49, 250],
  [251, 500],
  [501, 1000],
  [1001, 2000],
] as const;

export async function balancing(): Promise<Findings> {
  // With no crossover, so that every length meets the vector kernel.
  const balanced = await build(['poly1305'], ['KERNEL_BYTES=1']);
  const unbalanced = await build(['poly1305'], ['KERNEL_BYTES=1', 'BALANCED=0']);
  const kernels = [balanced('poly1305'), unbalanced('poly1305')];
  const counts = RANGES.map((range, i) =>
    countCycles(kernels, range, i === 0 ? PATIENCE.claim : PATIENCE.table),
  );
  return {
    tables: [
      [
        'Cycles a byte of poly1305, over every length in a range.',
        ['Lengths', 'Balanced', 'Scalar tail', 'Time saved'],
        ...counts.map(([one, other], i) => [
          `${RANGES[i].join('–')} B`,
          ...[cyclesText(one), cyclesText(other), savingText(one, other)],
        ]),
      ],
    ],
    claims: [saves('Balanced poly1305, 49–1000 B', [12, 15], counts[0][0], counts[0][1])],
  };
}
