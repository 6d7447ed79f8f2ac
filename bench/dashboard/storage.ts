// Keeps the visitor's runs in localStorage. Each has its own item, so tabs do not overwrite each
// other's runs, and a damaged one costs no others.
import type { Run } from './view.js';

const PREFIX = 'brwhash-run:';

export interface Stored {
  readonly id: string;
  readonly origin: string;
  /** When it was stored, in milliseconds. */
  readonly time: number;
  /** The file of results, which has not been checked. */
  readonly json: string;
}

/** An item is three lines: the time, the origin and the results. */
function parseItem(key: string): Stored {
  const [time, origin = '', json = ''] = (localStorage.getItem(key) ?? '').split('\n');
  return { id: key.slice(PREFIX.length), origin, time: Number(time) || 0, json };
}

/** In the order in which they were stored. */
export function storedRuns(): Stored[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map(parseItem).sort((a, b) => a.time - b.time);
  } catch {
    // Storage is refused, which `store` reports once there is a run to lose.
    return [];
  }
}

/** Returns the reason if the run could not be stored. */
export function store({ id, origin, results }: Run): string | undefined {
  const time = performance.timeOrigin + performance.now();
  const item = [time, origin.replaceAll('\n', ' '), JSON.stringify(results)].join('\n');
  try {
    localStorage.setItem(PREFIX + id, item);
    return undefined;
  } catch (error) {
    return (error as Error).name === 'QuotaExceededError'
      ? "this browser's storage is full"
      : 'this browser does not let the page store it';
  }
}

export function unstore(id: string): void {
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // Storage is refused, so the run was never stored.
  }
}
