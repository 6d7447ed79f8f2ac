import { INTERNALS, type Internals } from '../api/internals.js';
import * as brwhash from '../index.js';
import { algorithms, type chacha20poly1305, type xchacha20poly1305 } from '../index.js';
import type { BackendName } from '../types/index.js';

/** The package's algorithms on one back end. */
export interface Backend {
  /** Such as `native-avx2` or `wasm-simd128`. */
  readonly name: BackendName;
  /** Every hash and MAC by name, running on this back end. */
  readonly algorithms: typeof algorithms;
  /** `chacha20poly1305`, running on this back end. */
  readonly chacha20poly1305: typeof chacha20poly1305;
  /** `xchacha20poly1305`, running on this back end. */
  readonly xchacha20poly1305: typeof xchacha20poly1305;
}

const { selection, onBackend } = Reflect.get(algorithms, INTERNALS) as Internals;
const ciphers = Object.fromEntries(
  Object.entries(brwhash).filter(([, each]) => 'kind' in each && each.kind === 'aead'),
) as Omit<Backend, 'name' | 'algorithms'>;

/**
 * Every back end that can run here, best first. All give the same results.
 *
 * @example
 * ```js
 * import { backends } from 'brwhash/backends';
 *
 * const digests = backends.map(({ algorithms }) => algorithms.sha256('hello', 'hex'));
 * console.log(new Set(digests).size === 1); // true
 * ```
 */
export const backends: readonly Backend[] = Object.freeze(
  selection.available().map((backend) =>
    Object.freeze({
      name: backend.name,
      algorithms: onBackend(algorithms, backend),
      ...onBackend(ciphers, backend),
    }),
  ),
);

/** The CPU features that the addon may use here, such as `avx2`. Undefined without the addon. */
export const cpuFeatures: readonly string[] | undefined = Object.freeze(selection.cpuFeatures());
