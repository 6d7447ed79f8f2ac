// What `brwhash/backends` needs from the main entry point, which keeps it in a hidden property of
// `algorithms`. Exporting it would make it public, and a file shared by the two would slow every import.
import type { Backend, Selection } from '../backends/contract.js';

export const INTERNALS = /* @__PURE__ */ Symbol.for('brwhash.internals');

export interface Internals {
  readonly selection: Selection;
  /** The same algorithms, under the same names, running on the given back end. */
  onBackend<T extends Record<string, object>>(algorithms: T, backend: Backend): T;
}
