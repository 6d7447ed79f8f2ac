import { inspect } from 'node:util';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { hex, pattern } from '../../support/bytes.js';
import { sampleSubjects } from '../../support/depth.js';
import { keyed, subjects } from '../../support/subjects.js';

for (const { title, algorithm, key, expected } of sampleSubjects(subjects)) {
  const message = pattern('lcg', 100);

  test(`${title} takes Buffers and values from another realm`, () => {
    const foreign = (bytes) => runInNewContext('Uint8Array.from(bytes)', { bytes });
    for (const convert of [foreign, (bytes) => Buffer.from(bytes)]) {
      const output = convert(new Uint8Array(algorithm.outputLength));
      expect(algorithm(convert(key), convert(message), output)).toBe(output);
      expect(hex(output)).toBe(expected(message));
    }
    const view = runInNewContext('new DataView(buffer)', { buffer: foreign(message).buffer });
    expect(algorithm(foreign(key).buffer, view, 'hex')).toBe(expected(message));
  });

  test(`${title} shows no bytes when a hasher or prepared key is logged`, () => {
    for (const holder of [algorithm.create(key).update(message), keyed(algorithm, key)]) {
      expect(inspect(holder, { showHidden: true, depth: 9 })).not.toMatch(/Uint8Array|Buffer/);
    }
  });
}
