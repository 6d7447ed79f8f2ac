// What a run times. Algorithms and back ends come from the registry.
import { algorithms } from 'brwhash';
import { backends } from 'brwhash/backends';
import { HEATS } from './kinds.js';
import type { Task } from './tasks/task.js';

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
  rounds: 5,
  milliseconds: 3,
};

/** The part of a plan that one heat runs. A task is a heat of its own, with no algorithms. */
export interface Job extends Plan {
  readonly name: string;
  readonly substitutes: readonly string[];
}

export function jobsOf({ tasks = [], ...plan }: Plan): Job[] {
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
