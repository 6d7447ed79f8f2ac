// Chooses a back end, once, when the package loads.
import type { BackendChoice } from '../types.js';
import type { Engine, Survey } from './engine.js';
import { surveyNative } from './native.js';
import { surveyWasm } from './wasm.js';

const VARIABLE = 'BRWHASH_BACKEND';

// Each survey runs only when it is needed: forcing Wasm keeps the addon out of the process.
let native: Survey | undefined;
let wasm: Survey | undefined;
const nativeSurvey = (): Survey => (native ??= surveyNative(setting('BRWHASH_DISABLE')));
const wasmSurvey = (): Survey => (wasm ??= surveyWasm());

export function availableEngines(): Engine[] {
  return [...nativeSurvey().engines, ...wasmSurvey().engines];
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
  readonly engine: Engine;
  readonly reason: string;
}

function best(): Choice {
  const [addon] = nativeSurvey().engines;
  if (addon) return { engine: addon, reason: `the best available: ${nativeSurvey().finding}` };
  const [engine] = wasmSurvey().engines;
  if (engine) return { engine, reason: `the best available: ${findings()}` };
  throw new Error(`brwhash: no back end can run: ${findings()}`);
}

function forced(wanted: string): Choice {
  const { engines } = wanted.startsWith('wasm') ? wasmSurvey() : nativeSurvey();
  const engine = engines.find(({ name }) => name === wanted || name.split('-')[0] === wanted);
  if (engine) return { engine, reason: `forced by ${VARIABLE}=${wanted}` };

  const names = availableEngines().map(({ name }) => name);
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

export function chosenEngine(): Engine {
  return choice.engine;
}

/** The back end that was chosen at load time, and why. */
export function backend(): BackendChoice {
  return { name: choice.engine.name, reason: choice.reason };
}
