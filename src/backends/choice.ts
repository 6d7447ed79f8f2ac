// Chooses a back end, once, when the package loads.
import type { BackendChoice } from '../types.js';
import { surveyNative } from './addon.js';
import type { Backend, Survey } from './contract.js';
import { surveyWasm } from './wasm-modules.js';

const VARIABLE = 'BRWHASH_BACKEND';

// Each survey runs only when it is needed: forcing Wasm keeps the addon out of the process.
let native: Survey | undefined;
let wasm: Survey | undefined;
const nativeSurvey = (): Survey => (native ??= surveyNative(setting('BRWHASH_DISABLE')));
const wasmSurvey = (): Survey => (wasm ??= surveyWasm());

export function availableBackends(): Backend[] {
  return [...nativeSurvey().backends, ...wasmSurvey().backends];
}

export function cpuFeatures(): readonly string[] | undefined {
  return nativeSurvey().features?.();
}

function findings(): string {
  return `${nativeSurvey().finding}, and ${wasmSurvey().finding}`;
}

function setting(variable: string): string {
  try {
    return globalThis.process?.env?.[variable]?.trim() ?? '';
  } catch {
    return ''; // The runtime denies access to the environment.
  }
}

interface Choice {
  readonly chosen: Backend;
  readonly reason: string;
}

function best(): Choice {
  const [addon] = nativeSurvey().backends;
  if (addon) return { chosen: addon, reason: `the best available: ${nativeSurvey().finding}` };
  const [fallback] = wasmSurvey().backends;
  if (fallback) {
    return {
      chosen: { ...fallback, isFallback: true },
      reason: `the best available: ${findings()}`,
    };
  }
  throw new Error(`brwhash: no back end can run: ${findings()}`);
}

function forced(wanted: string): Choice {
  const { backends } = wanted.startsWith('wasm') ? wasmSurvey() : nativeSurvey();
  const chosen = backends.find(({ name }) => name === wanted || name.split('-')[0] === wanted);
  if (chosen) return { chosen, reason: `forced by ${VARIABLE}=${wanted}` };

  const names = availableBackends().map(({ name }) => name);
  throw new Error(
    `brwhash: ${VARIABLE}=${wanted} names no back end that can run here: ${findings()}. ` +
      `Unset it, or use one of: ${names.join(', ') || '(none)'}`,
  );
}

function choose(): Choice {
  const wanted = setting(VARIABLE);
  return wanted === '' ? best() : forced(wanted);
}

const choice = choose();

export function chosenBackend(): Backend {
  return choice.chosen;
}

/** The back end that was chosen at load time, and why. */
export function backend(): BackendChoice {
  return { name: choice.chosen.name, reason: choice.reason };
}
