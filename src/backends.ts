import { algorithms } from './algorithms.js';
import { moveTo } from './api/registry.js';
import { availableEngines } from './engines/choice.js';
import type { BackendName } from './types.js';

export interface Backend {
  readonly name: BackendName;
  readonly algorithms: typeof algorithms;
}

/** Every back end that can run here, best first. All give the same results. */
export const backends: readonly Backend[] = Object.freeze(
  availableEngines().map((engine) =>
    Object.freeze({ name: engine.name, algorithms: moveTo(engine, algorithms) }),
  ),
);
