import { join } from 'node:path';
import { decbrwhash1305 } from 'brwhash';
import { expect, test } from 'vitest';
import { pattern } from '../../support/bytes.js';
import { addonPath, loadAddon, root } from '../../support/process.js';
import { writeRequest } from '../../support/slot.js';
import { fuzzAddon, output, SLOW, shipped } from '../support.js';

test("no arguments crash node-gyp's addon", SLOW, () => fuzzAddon(join(root, addonPath)));

test('no arguments crash the addon that ships', SLOW, async ({ skip }) => {
  await fuzzAddon(await shipped(skip, 'shipped.node'));
});

test("finish may write its digest over the state's count of bytes", () => {
  const binding = loadAddon().bind('native-portable', 'decbrwhash1305');
  const key = pattern('lcg', 16);
  const memory = new Uint8Array(2 ** 15).fill(0x5a);
  const state = memory.subarray(0, binding.minStateSize);
  binding.start(writeRequest({ key }), undefined, state);
  binding.finish(state, 0, state.subarray(0, 16));
  expect(state.slice(0, 16)).toEqual(decbrwhash1305(key, ''));
  expect(new Set(memory.subarray(state.length))).toEqual(new Set([0x5a]));
});

test('a setter on every array, which throws, is an exception like any other', SLOW, async () => {
  const script = `
    const addon = require('./${addonPath}');
    Object.defineProperty(Array.prototype, 0, { set() { throw new Error('no'); }, configurable: true });
    let survived = 0;
    try { addon.backends(); } catch {} finally { survived++; }
    try { addon.features(); } catch {} finally { survived++; }
    delete Array.prototype[0];
    console.log(survived);`;
  expect(await output([process.execPath, '-e', script])).toBe('2\n');
});
