// The input of github-action-benchmark, for its tool `customSmallerIsBetter`.
import { meaningOf } from './kinds.js';
import type { Results } from './results.js';
import { exactSizeText, titleOf } from './words.js';

export function actionText(run: Results): string {
  const entries = run.lines.flatMap(({ id, call, points, ...line }) =>
    points.map(({ bytes, nanoseconds, low, high }) => ({
      // The action follows an entry from run to run by this name.
      name: `${id}, ${exactSizeText(bytes)}, ${run.runtime.name}`,
      unit: 'ns/call',
      value: nanoseconds,
      range: `± ${Number(((high - low) / 2).toPrecision(3))}`,
      extra: `${meaningOf(line).label}\n${call}\n${titleOf(run)}`,
    })),
  );
  return `${JSON.stringify(entries, null, 2)}\n`;
}
