// `#text` for browsers, where a call of TextEncoder costs as much as a loop over some hundred characters.
import * as polyfilled from './polyfilled.js';

export { decodeUtf8, encodeInto, isWellFormed } from './polyfilled.js';

export const SHORT_TEXT: number = Math.max(polyfilled.SHORT_TEXT, 256);
