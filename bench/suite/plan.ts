// What a run times. Algorithms and back ends come from the registry.
import { algorithms } from 'brwhash';
import { backends } from 'brwhash/backends';
import { HEATS } from './kinds.js';
import type { Peer } from './peer.js';
import { byEngine } from './rounds.js';
import type { Task } from './tasks/task.js';

/** What a runtime can time. */
export interface Catalogue {
  readonly backends: readonly string[];
  readonly peers: readonly Peer[];
  /** The tasks that an application calls on each request. */
  readonly calls: readonly Task[];
  readonly others: readonly Task[];
}

export interface Plan {
  readonly algorithms: readonly string[];
  /** Best first. */
  readonly backends: readonly string[];
  /** Libraries. Undefined for all. */
  readonly peers?: readonly string[] | undefined;
  /** In bytes, in ascending order. */
  readonly sizes: readonly number[];
  readonly rounds: number;
  /** The time that each line gets in a round. */
  readonly milliseconds: number;
  /** These come after the algorithms. */
  readonly tasks?: readonly Pick<Task, 'name' | 'sizes'>[];
}

export const EVERYTHING: Plan = {
  algorithms: Object.keys(algorithms),
  backends: backends.map(({ name }) => name),
  sizes: [16, 64, 2 ** 10, 2 ** 14, 2 ** 20, 2 ** 24],
  rounds: 15,
  milliseconds: 2,
};

/** The part of a plan that one engine runs: some rounds of one heat. A task is a heat of its own, with no algorithms. */
export interface Job extends Plan {
  readonly name: string;
  readonly substitutes: readonly string[];
}

function heatsOf({ tasks = [], ...plan }: Plan): Job[] {
  const planned = Object.values(algorithms).filter(({ name }) => plan.algorithms.includes(name));
  const heats = HEATS.map(({ kinds, ...heat }) => ({
    ...plan,
    ...heat,
    algorithms: planned.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name),
  }));
  return [
    ...heats.filter((job) => job.algorithms.length > 0),
    ...tasks.map((task) => ({ ...plan, ...task, algorithms: [], substitutes: [] })),
  ];
}

/** From this size on, a task takes longer to set up than to time, and one engine is like the next. */
const HUGE = 2 ** 24;

/** Each heat comes round once for each engine, so that a busy moment spoils only part of it. */
export function jobsOf(plan: Plan): Job[] {
  const heats = heatsOf(plan);
  const isHuge = ({ algorithms, sizes }: Job): boolean =>
    algorithms.length === 0 && sizes.some((size) => size >= HUGE);
  const shared = byEngine(Array(plan.rounds)).flatMap(({ length: rounds }) =>
    heats.filter((heat) => !isHuge(heat)).map((heat) => ({ ...heat, rounds })),
  );
  return [...shared, ...heats.filter(isHuge)];
}
