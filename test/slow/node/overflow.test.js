import { expect, test } from 'vitest';
import { node } from '../../support/process.js';

/** Updates a hasher at every depth of a stack that is unwinding, and counts those that return. */
const SOURCE = `
  const { sha256 } = require('brwhash');
  const piece = Buffer.alloc(700, 1);
  let [wrong, thrown] = [0, 0];
  for (let shift = 0; shift < 40; shift++) {
    const hasher = sha256.create();
    let count = 0;
    for (; count < 15; count++) hasher.update(piece);
    (function descend(...padding) {
      try { descend(...padding); } catch {}
      try { if (count < 60) hasher.update(piece), count++; } catch { thrown++; }
    })(...Array(shift).fill(0));
    if (hasher.digest('hex') !== sha256(Buffer.alloc(700 * count, 1), 'hex')) wrong++;
  }
  console.log(wrong, thrown > 0);`;

test.each(['native', 'wasm'])(
  'an update that overflows the stack changes nothing on %s',
  (name) => {
    expect(node(['-e', SOURCE], { env: { BRWHASH_BACKEND: name } }).stdout).toBe('0 true\n');
  },
);
