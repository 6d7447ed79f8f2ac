import fc from 'fast-check';
import { FULL, SECONDS, SEED } from '../support.js';

/** Holds a property for `numRuns` seeded runs, and then for as long as the check has been given. */
export async function fuzz(name, numRuns, property) {
  const end = Date.now() + 1000 * SECONDS;
  let rounds = 0;
  do {
    await fc.assert(property, { seed: SEED + rounds++, numRuns });
  } while (Date.now() < end);
  if (FULL) console.log(`${name}: ${rounds * numRuns} runs from the seed ${SEED}`);
}

/** Text from `source` with a few units changed, put in or taken out, often for those of `likely`. */
export function mutated(source, likely, unit = fc.nat(0xffff).map(String.fromCharCode)) {
  const insertion = fc.oneof(fc.constant(''), fc.constantFrom(...likely), unit);
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(2), insertion), { maxLength: 3 });
  return fc.tuple(source, edits).map(([text, list]) => edited(text, list));
}

function edited(original, edits) {
  return edits.reduce((text, [place, removed, inserted]) => {
    const at = place % (text.length + 1);
    return text.slice(0, at) + inserted + text.slice(at + removed);
  }, original);
}
