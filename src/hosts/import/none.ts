// `#import` for builds whose bundlers refuse an `import()` that they cannot follow.
import { withCode } from '../../errors.js';
import type * as dynamic from './dynamic.js';

export const importBuiltin: typeof dynamic.importBuiltin = (specifier) => {
  const error = new Error(`this build of brwhash reaches ${specifier} only from Node 20.16 on`);
  return Promise.reject(withCode('ERR_BRWHASH_NO_BACKEND', error));
};
