// For builds that only bundlers take. A bundle never has the addon.
import type * as original from '../backends/addon.js';

export const surveyNative: typeof original.surveyNative = () => ({
  backends: [],
  finding: 'the addon was left out of this bundle',
});
