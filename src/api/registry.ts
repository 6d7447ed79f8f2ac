// Remembers each algorithm's declaration, so that it can be bound to other back ends.
import { chosenEngine } from '../engines/choice.js';
import type { Declaration, Engine } from '../engines/engine.js';
import type { Algorithm, Kind, VerifyingAlgorithm } from '../types.js';
import { bind } from './algorithm.js';

type AlgorithmOf<K extends Kind> = K extends 'universal' ? Algorithm<K> : VerifyingAlgorithm<K>;

const declarations = /* @__PURE__ */ new WeakMap<Algorithm, Declaration>();

/** The algorithm on the back end chosen at load time. */
export function declare<K extends Kind>(declaration: Declaration<K>): AlgorithmOf<K> {
  const algorithm = bind(declaration, chosenEngine());
  declarations.set(algorithm, declaration);
  return algorithm as AlgorithmOf<K>;
}

/** The same declared algorithms on the given back end. */
export function moveTo<T extends Record<string, Algorithm>>(engine: Engine, algorithms: T): T {
  if (engine === chosenEngine()) return algorithms;
  const moved = Object.entries(algorithms).map(([name, algorithm]) => [
    name,
    bind(declarations.get(algorithm) as Declaration, engine),
  ]);
  return Object.freeze(Object.fromEntries(moved));
}
