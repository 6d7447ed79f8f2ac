import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/** Every case of test/vectors that is a digest, with the name of its file and its index there. */
export function readCases() {
  const vectors = join(import.meta.dirname, '../vectors');
  return readdirSync(vectors)
    .filter((name) => name.endsWith('.json'))
    .flatMap((name) =>
      JSON.parse(readFileSync(join(vectors, name), 'utf8')).map((item, index) => ({
        ...item,
        file: basename(name, '.json'),
        index,
      })),
    )
    .filter((item) => 'digest' in item);
}
