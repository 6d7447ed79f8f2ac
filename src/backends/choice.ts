// Chooses a back end when the package loads. If none can run then, each call tries again.
import type { BackendChoice } from '../types/index.js';
import { surveyNative } from './addon.js';
import type { Backend, Survey } from './contract.js';
import { WAY_OUT } from './instances.js';
import { isGranted } from './permission.js';
import { surveyWasm } from './wasm-modules.js';

const VARIABLE = 'BRWHASH_BACKEND';

// Each survey runs only when it is needed: forcing Wasm keeps the addon out of the process.
let native: Survey | undefined;
let wasm: Survey | undefined;
const nativeSurvey = (): Survey => (native ??= surveyNative(setting('BRWHASH_DISABLE')));
const wasmSurvey = (): Survey => (wasm ??= surveyWasm());

const surveyed = (): Backend[] => [...nativeSurvey().backends, ...wasmSurvey().backends];

/** None while no choice can be made. A call then says why. */
export function availableBackends(): Backend[] {
  try {
    chosenBackend();
    return surveyed();
  } catch {
    return [];
  }
}

export function cpuFeatures(): readonly string[] | undefined {
  return availableBackends().length > 0 ? nativeSurvey().features?.() : undefined;
}

function findings(): string {
  return `${nativeSurvey().finding}, and ${wasmSurvey().finding}`;
}

function setting(variable: string): string {
  try {
    if (!isGranted({ name: 'env', variable })) return '';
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
  throw new Error(`brwhash: no back end can run: ${findings()}. ${WAY_OUT}`);
}

function forced(wanted: string): Choice {
  const { backends } = wanted.startsWith('wasm') ? wasmSurvey() : nativeSurvey();
  const chosen = backends.find(({ name }) => name === wanted || name.split('-')[0] === wanted);
  if (chosen) return { chosen, reason: `forced by ${VARIABLE}=${wanted}` };

  const names = surveyed().map(({ name }) => name);
  throw new Error(
    `brwhash: ${VARIABLE}=${wanted} names no back end that can run here: ${findings()}. ` +
      `Unset it, or use one of: ${names.join(', ') || '(none)'}. ${WAY_OUT}`,
  );
}

function choose(): Choice {
  native = wasm = undefined;
  const wanted = setting(VARIABLE);
  return wanted === '' ? best() : forced(wanted);
}

let choice: Choice | undefined;
try {
  choice = choose();
} catch (error) {
  // An import that throws stops the whole program, which may never need us.
  if (setting(VARIABLE) !== '') throw error;
}

export function chosenBackend(): Backend {
  choice ??= choose();
  return choice.chosen;
}

/** The back end that was chosen, and why. It throws if none can run. */
export function backend(): BackendChoice {
  choice ??= choose();
  return { name: choice.chosen.name, reason: choice.reason };
}
