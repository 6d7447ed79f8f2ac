import { EVERY_BACKEND } from './api/every-backend.js';
import { algorithms } from './index.js';
import type { BackendName } from './types.js';

export interface Backend {
  readonly name: BackendName;
  readonly algorithms: typeof algorithms;
}

/** Every back end that can run here, best first. All give the same results. */
export const backends: readonly Backend[] = Reflect.get(algorithms, EVERY_BACKEND)();
