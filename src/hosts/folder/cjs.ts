// `#folder` for CommonJS.
import type * as esm from './esm.js';

/** A bundler's `module` has no path, while its `__dirname` may be a folder on the machine that built it. */
export const runningFolder: typeof esm.runningFolder = () => module.path;
