import { EVERY_BACKEND } from './api/every-backend.js';
import { algorithms } from './index.js';
import type { BackendName } from './types.js';

export interface Backend {
  readonly name: BackendName;
  readonly algorithms: typeof algorithms;
}

const found = Reflect.get(algorithms, EVERY_BACKEND)();

/** Every back end that can run here, best first. All give the same results. */
export const backends: readonly Backend[] = found.backends;

/** The CPU features that the addon may use here, such as `avx2`. Undefined without the addon. */
export const cpuFeatures: readonly string[] | undefined = found.cpuFeatures;
