// Turns what was asked for, by the command or by a program, into a plan.
import type { Options } from '../package/types.js';
import { type Catalogue, EVERYTHING, type Plan } from './plan.js';

export type Request = Omit<Options, 'modules' | 'signal' | 'onProgress'>;

/** Makes the error for one option, under the name that the user knows it by. */
export type Refusal = (option: keyof Request, problem: string) => Error;

const plainRefusal: Refusal = (option, problem) => new Error(`${option} ${problem}`);

export function planOf(request: Request, catalogue: Catalogue, refusal = plainRefusal): Plan {
  for (const option of ['algorithms', 'backends', 'tasks', 'sizes'] as const) {
    if (request[option]?.length === 0) throw refusal(option, 'must not be empty');
  }
  const plan = {
    sizes: sizesIn(request.sizes ?? EVERYTHING.sizes, refusal),
    // Fewer rounds would show no spread.
    rounds: countIn(request, 'rounds', 3, refusal),
    milliseconds: countIn(request, 'milliseconds', 1, refusal),
  };
  const pick = (option: 'algorithms' | 'backends' | 'peers' | 'tasks', known: readonly string[]) =>
    picked(request[option], known, (problem) => refusal(option, problem));
  if (request.tasks === undefined) {
    return {
      ...plan,
      algorithms: pick('algorithms', EVERYTHING.algorithms),
      backends: pick('backends', catalogue.backends),
      peers: pick('peers', [...new Set(catalogue.peers.map(({ library }) => library)), 'none']),
    };
  }

  const misplaced = (['algorithms', 'backends', 'peers'] as const).find((each) => request[each]);
  if (misplaced) throw refusal(misplaced, 'does not go with a task');
  const { calls, others } = catalogue;
  const all = [...calls, ...others];
  const names = pick('tasks', [...all.map(({ name }) => name), 'calls', 'all']);
  const chosen = all.filter((task) =>
    [task.name, calls.includes(task) ? 'calls' : '', 'all'].some((name) => names.includes(name)),
  );
  const tasks = chosen.flatMap(({ name, range: [least, most] = [1, Infinity], ...task }) => {
    const sizes = request.sizes ? plan.sizes.filter((n) => least <= n && n <= most) : task.sizes;
    if (sizes.length > 0) return [{ name, sizes }];
    if (chosen.some(({ range }) => range === undefined)) return [];
    throw refusal('sizes', `must be from ${least} to ${most} for ${name}`);
  });
  const peers = new Set(chosen.flatMap((task) => task.peers.map(({ library }) => library)));
  return { ...plan, algorithms: [], backends: catalogue.backends, peers: [...peers], tasks };
}

/** A word selects the name that equals it, ignoring case, or else all names that start with it. */
function picked(
  words: readonly string[] | undefined,
  known: readonly string[],
  refusal: (problem: string) => Error,
): readonly string[] {
  if (words === undefined) return known;
  const found = words.flatMap((word) => {
    const lower = word.toLowerCase();
    const starting = known.filter((name) => word !== '' && name.toLowerCase().startsWith(lower));
    if (starting.length === 0) {
      throw refusal(`"${word}" is none of those here: ${known.join(', ')}`);
    }
    return starting.find((name) => name.length === word.length) ?? starting;
  });
  return known.filter((name) => found.includes(name));
}

function sizesIn(sizes: readonly number[], refusal: Refusal): number[] {
  const wrong = sizes.find((size) => !(Number.isInteger(size) && size >= 1 && size <= 2 ** 28));
  if (wrong !== undefined) throw refusal('sizes', `must be from 1 B to 256 MiB, got ${wrong}`);
  const distinct = [...new Set(sizes)];
  if (distinct.length > 100) throw refusal('sizes', 'takes at most 100 sizes');
  return distinct.sort((a, b) => a - b);
}

function countIn(
  request: Request,
  option: 'rounds' | 'milliseconds',
  least: number,
  refusal: Refusal,
): number {
  const count = request[option] ?? EVERYTHING[option];
  if (Number.isInteger(count) && count >= least && count <= 1000) return count;
  throw refusal(option, `must be a whole number from ${least} to 1000, got ${count}`);
}
