// `brwhash/bench` in a page or a worker.
import { threadHost } from '../suite/hosts/thread.js';
import { packagesIn, usePackages } from '../suite/packages.js';
import type { Host } from '../suite/run.js';
import { browserCatalogue } from '../suite/tasks/browser.js';
import { runOn } from './run.js';
import type * as types from './types.js';

export const run: typeof types.run = (options = {}) => {
  const catalogue = browserCatalogue([]);
  function hostOf(): Host {
    usePackages(packagesIn(options.modules ?? {}));
    return threadHost(catalogue);
  }
  return runOn(hostOf, catalogue, options);
};
