// brwhash FILE…
import { STANDARD_INPUT } from './files.js';
import { tagOfFile } from './hash-file.js';
import type { Keyed } from './key.js';
import { formatEntry } from './list-format.js';
import { print } from './output.js';
import { Sealer } from './seal.js';

export async function sum(
  keyed: Keyed,
  names: readonly string[],
  unsealed: boolean,
): Promise<void> {
  const isList = names.some((name) => name !== STANDARD_INPUT);
  const sealer = keyed.sealKey && isList && !unsealed ? new Sealer(keyed.sealKey) : undefined;
  try {
    for (const [index, name] of names.entries()) {
      const outcome = tagOfFile(keyed.hash, name);
      const digest = outcome instanceof Promise ? await outcome : outcome;
      let text = '';
      if (digest === undefined) {
        process.exitCode = 1;
      } else {
        const entry = { digest, name };
        sealer?.add(entry);
        text = formatEntry(entry);
      }
      // The seal goes out with the last line, so that a reader who wants no more loses nothing.
      print(index === names.length - 1 ? text + (sealer?.line() ?? '') : text);
    }
  } finally {
    sealer?.destroy();
  }
}
