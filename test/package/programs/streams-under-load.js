// Signed streams on files and Node's streams, with few descriptors. Prints the steps that go wrong.
import fs from 'node:fs';
import { Duplex, Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { pathToFileURL } from 'node:url';
import { VerificationError } from 'brwhash';
import { openSigned, signStream, verifyStream } from 'brwhash/chunks';

const key = new Uint8Array(32).fill(1);
const data = new Uint8Array(100_000).map((_, i) => i % 251);
const stream = new Blob([data]).stream().pipeThrough(signStream(key, { chunkSize: 1024 }));
const signed = new Uint8Array(await new Response(stream).arrayBuffer());
fs.writeFileSync('signed', signed);

async function readsAtOnce(source) {
  const file = await openSigned(key, source);
  const isRight = async (_, i) =>
    (
      await file
        .read(i, i + 1)
        .getReader()
        .read()
    ).value[0] === data[i];
  return (await Promise.all(Array.from({ length: 2000 }, isRight))).every(Boolean);
}

/** Short pieces queue up, and Node then writes several at once. */
function errorThrough(transform, bytes, write) {
  const pieces = Array.from({ length: Math.ceil(bytes.length / 100) }, (_, i) =>
    bytes.slice(100 * i, 100 * i + 100),
  );
  return pipeline(Readable.from(pieces), Duplex.fromWeb(transform), new Writable({ write })).catch(
    (error) => error,
  );
}

const bad = signed.with(50_000, signed[50_000] ^ 1);
const full = new Error('disk full');
const accept = (_chunk, _encoding, done) => done();
const refuse = (_chunk, _encoding, done) => setTimeout(done, 20, full);
// In older releases of Bun and Deno, `Duplex.fromWeb` ends the process with any stream.
const isNode = !globalThis.Bun && !globalThis.Deno;
await pipeline([data], signStream(key), fs.createWriteStream('piped'));
await pipeline(fs.createReadStream('piped'), verifyStream(key), fs.createWriteStream('back'));
const steps = {
  pipeline: fs.readFileSync('back').equals(data),
  url: await readsAtOnce(pathToFileURL('signed')),
  ...(isNode && {
    duplex: (await errorThrough(verifyStream(key), bad, accept)) instanceof VerificationError,
    destination: (await errorThrough(verifyStream(key), signed, refuse)) === full,
  }),
  ...(globalThis.Bun && {
    file: await readsAtOnce(globalThis.Bun.file('signed')),
    missing:
      (await openSigned(key, globalThis.Bun.file('absent')).catch((error) => error)).code ===
      'ENOENT',
  }),
};
console.log(JSON.stringify(Object.keys(steps).filter((name) => !steps[name])));
