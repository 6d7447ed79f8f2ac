// The plan of `--compare`: what an earlier run timed, as far as it can be timed here.
import { backend } from 'brwhash';
import { planOf, type Refusal, type Request } from './options.js';
import type { Catalogue, Plan } from './plan.js';
import { isOurs, oneShots, sizesOf } from './ratios.js';
import type { Line, Results } from './results.js';

const common = <T>(wanted: readonly T[], had: readonly unknown[]): T[] =>
  wanted.filter((each) => had.includes(each));

/** The request narrows it. */
export function planAgain(
  before: Results,
  request: Request,
  catalogue: Catalogue,
  refusal: Refusal,
): Plan {
  const milliseconds =
    request.milliseconds ?? Math.min(Math.ceil(before.method.milliseconds) || 1, 1000);
  const asked = planOf({ ...request, milliseconds }, catalogue, refusal);
  const sizesAgain = (lines: readonly Line[]): number[] =>
    request.sizes
      ? common(asked.sizes, sizesOf(lines))
      : sizesOf(lines).filter((size) => size <= 2 ** 30);

  const ours = oneShots(before).filter(isOurs);
  const sizes = sizesAgain(ours);
  const had = ours.map((line) => line.backend);
  // If the addon no longer loads, whatever runs in its place must be timed.
  const backends = common(
    asked.backends,
    had.includes(before.backend) ? [...had, backend().name] : had,
  );
  const algorithms = common(
    asked.algorithms,
    ours.map(({ algorithm }) => algorithm),
  );

  const wantsNoTask = request.algorithms ?? request.backends ?? request.peers;
  const tasks = (asked.tasks ?? (wantsNoTask ? [] : [...catalogue.calls, ...catalogue.others]))
    .map(({ name }) => ({
      name,
      sizes: sizesAgain(before.lines.filter(({ task }) => task === name)),
    }))
    .filter((task) => task.sizes.length > 0);

  const hasOneShots = [sizes, backends, algorithms].every(({ length }) => length > 0);
  if (!hasOneShots && tasks.length === 0) {
    throw new Error('--compare has no line that is asked for and can be timed here');
  }
  const peers = request.peers
    ? asked.peers
    : [...new Set(before.lines.map(({ library }) => library))];
  return { ...asked, algorithms: hasOneShots ? algorithms : [], backends, peers, sizes, tasks };
}
