// `brwhash/bench` in Node, Bun and Deno.
import { processHost } from '../suite/hosts/process.js';
import { RUNNING } from '../suite/hosts/runtimes.js';
import { nodeCatalogue } from '../suite/tasks/node.js';
import { runOn } from './run.js';
import type * as types from './types.js';

export const run: typeof types.run = (options = {}) =>
  runOn(
    () => processHost({ family: RUNNING, program: process.execPath }),
    nodeCatalogue([], RUNNING === 'node'),
    options,
  );
