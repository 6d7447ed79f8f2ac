// For builds whose bundlers refuse an `import()` that they cannot follow.
import type * as original from '../io/import.js';

export const importBuiltin: typeof original.importBuiltin = (specifier) =>
  Promise.reject(new Error(`this build of brwhash reaches ${specifier} only from Node 20.16 on`));
