// Remembers where each algorithm came from, so that it can be bound to other back ends and built on.
import { availableEngines, chosenEngine, cpuFeatures } from '../engines/choice.js';
import type { Engine } from '../engines/engine.js';
import type { Algorithm, Kind, OneTimeMac, VerifyingAlgorithm } from '../types.js';
import { bind, type Declaration } from './algorithm.js';
import { EVERY_BACKEND } from './every-backend.js';

type AlgorithmOf<K extends Kind> = K extends 'universal'
  ? Algorithm<K>
  : K extends 'one-time-mac'
    ? OneTimeMac
    : VerifyingAlgorithm<K>;

export interface Origin {
  readonly declaration: Declaration;
  readonly engine: Engine;
}

const origins = /* @__PURE__ */ new WeakMap<object, Origin>();

function register(declaration: Declaration, engine: Engine): object {
  const bound = bind(declaration, engine);
  const algorithm = declaration.reshape?.(bound, engine) ?? bound;
  origins.set(algorithm, { declaration, engine });
  return algorithm;
}

/** Undefined for any value but an algorithm. */
export function originOf(value: unknown): Origin | undefined {
  return origins.get(value as object);
}

/** The algorithm on the back end chosen at load time. */
export function declare<K extends Kind>(declaration: Declaration<K>): AlgorithmOf<K> {
  return register(declaration, chosenEngine()) as AlgorithmOf<K>;
}

/** The same declared algorithms on the given back end. */
function moveTo<T extends Record<string, object>>(engine: Engine, algorithms: T): T {
  if (engine === chosenEngine()) return algorithms;
  const moved = Object.entries(algorithms).map(([name, algorithm]) => [
    name,
    register((originOf(algorithm) as Origin).declaration, engine),
  ]);
  return Object.freeze(Object.fromEntries(moved));
}

/** Freezes the table of all algorithms, which can then be had on every back end. */
export function collect<T extends Record<string, object>>(algorithms: T): Readonly<T> {
  const on = (engine: Engine): object =>
    Object.freeze({ name: engine.name, algorithms: moveTo(engine, algorithms) });
  const value = (): object => ({
    backends: Object.freeze(availableEngines().map(on)),
    cpuFeatures: Object.freeze(cpuFeatures()),
  });
  return Object.freeze(Object.defineProperty(algorithms, EVERY_BACKEND, { value }));
}
