import { selection } from '#backends';
import type { BackendChoice } from '../types/index.js';

/** Returns the name of the back end in use, and why it was chosen. Throws if none can run. */
export function backend(): BackendChoice {
  return { name: selection.chosen().name, reason: selection.reason() };
}
