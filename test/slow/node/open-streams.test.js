import { expect, test } from 'vitest';
import { node } from '../../support/process.js';

test.each([
  ['signStream', 'signStream(key, { chunkSize: 2 ** 24 })', '[new Uint8Array(5)]'],
  ['verifyStream', 'verifyStream(key)', '[header, new Uint8Array(5)]'],
])('100,000 open streams of %s fit in 2 GiB', { tags: ['long'] }, (_, make, pieces) => {
  const program = `import { chunks, signStream, verifyStream } from 'brwhash/chunks';
    const key = new Uint8Array(32).fill(1), { header } = chunks(key, { chunkSize: 2 ** 24 });
    const open = [];
    while (open.length < 100_000) {
      const { readable, writable } = ${make};
      const [reader, writer] = [readable.getReader(), writable.getWriter()];
      open.push([reader, writer, reader.read()]);
      for (const piece of ${pieces}) await writer.write(piece);
    }
    const { heapTotal, external } = process.memoryUsage();
    console.log(Math.max(heapTotal + external, 1024 * process.resourceUsage().maxRSS));`;
  const { stdout, stderr } = node(['--input-type=module', '-e', program]);
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toBeLessThan(2 ** 31);
});
