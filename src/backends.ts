import { EVERY_BACKEND } from './api/every-backend.js';
import { algorithms, chacha20poly1305, xchacha20poly1305 } from './index.js';
import type { BackendName } from './types/index.js';

export interface Backend {
  readonly name: BackendName;
  readonly algorithms: typeof algorithms;
  readonly chacha20poly1305: typeof chacha20poly1305;
  readonly xchacha20poly1305: typeof xchacha20poly1305;
}

const [found, ciphers, extended] = [algorithms, chacha20poly1305, xchacha20poly1305].map((each) =>
  Reflect.get(each, EVERY_BACKEND)(),
);

/** Every back end that can run here, best first. All give the same results. */
export const backends: readonly Backend[] = Object.freeze(
  found.backends.map((backend: object, i: number) =>
    Object.freeze({ ...backend, chacha20poly1305: ciphers[i], xchacha20poly1305: extended[i] }),
  ),
);

/** The CPU features that the addon may use here, such as `avx2`. Undefined without the addon. */
export const cpuFeatures: readonly string[] | undefined = found.cpuFeatures;
