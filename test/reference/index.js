import { decbrwhash1305 } from './decbrwhash.js';
import { mac } from './mac.js';

/** A slow, plain definition of each algorithm, under the algorithm's name. */
export const references = { decbrwhash1305, mac };
