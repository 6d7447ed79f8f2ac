// Chooses a back end when the package loads. If none can run then, each call tries again.
import { noBackendError } from '../../errors.js';
import { environmentVariable } from '../../hosts/environment.js';
import type { Backend, Selection, Support } from '../contract.js';
import { USE_JS } from '../wasm/load.js';

const VARIABLE = 'BRWHASH_BACKEND';

interface Choice {
  readonly backend: Backend;
  readonly reason: string;
}

/** For builds that only bundlers use. */
export const noAddon = (): Support => ({
  backends: [],
  reason: 'the addon was left out of this bundle',
});

export function selectBest(findNative: () => Support, findWasm: () => Support): Selection {
  // Each search runs only when it is needed, so forcing Wasm keeps the addon out of the process.
  let found: { native?: Support; wasm?: Support } = {};
  const native = (): Support => (found.native ??= findNative());
  const wasm = (): Support => (found.wasm ??= findWasm());
  const all = (): Backend[] => [...native().backends, ...wasm().backends];
  const reasons = (): string => `${native().reason}, and ${wasm().reason}`;

  function best(): Choice {
    const [addon] = native().backends;
    if (addon) return { backend: addon, reason: `the best available: ${native().reason}` };
    const [fallback] = wasm().backends;
    if (!fallback) throw noBackendError('brwhash', `no back end can run: ${reasons()}. ${USE_JS}`);
    const backend = { ...fallback, isFallback: true };
    return { backend, reason: `the best available: ${reasons()}` };
  }

  function forced(wanted: string): Choice {
    const { backends } = wanted.startsWith('wasm') ? wasm() : native();
    const backend = backends.find(({ name }) => name === wanted || name.split('-')[0] === wanted);
    if (backend) return { backend, reason: `forced by ${VARIABLE}=${wanted}` };

    const names = all().map(({ name }) => name);
    throw noBackendError(
      'brwhash',
      `${VARIABLE}=${wanted} names no back end that can run here: ${reasons()}. ` +
        `Unset it, or use one of: ${names.join(', ') || '(none)'}. ${USE_JS}`,
    );
  }

  let choice: Choice | undefined;
  function choose(): Choice {
    if (choice) return choice;
    found = {};
    const wanted = environmentVariable(VARIABLE);
    choice = wanted === '' ? best() : forced(wanted);
    return choice;
  }

  function available(): Backend[] {
    try {
      choose();
      return all();
    } catch {
      return [];
    }
  }

  try {
    choose();
  } catch (error) {
    // An import that throws stops the whole program, which may never call the package.
    if (environmentVariable(VARIABLE) !== '') throw error;
  }

  return {
    chosen: () => choose().backend,
    reason: () => choose().reason,
    available,
    cpuFeatures: () => (available().length > 0 ? native().features?.() : undefined),
  };
}
