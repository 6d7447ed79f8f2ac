// Signed streams, on each runtime's own web streams. Gives the names of the steps that go wrong.
import { mac, VerificationError } from 'brwhash';
import { openSigned, signStream, verifyStream } from 'brwhash/chunks';

export async function signedStreams() {
  const key = new Uint8Array(32).fill(1);
  const data = new Uint8Array(300_000).map((_, i) => i % 251);
  const through = (bytes, transform) => new Response(bytes).body.pipeThrough(transform);
  const holds = async (stream, bytes) =>
    (await mac.async(key, stream, { output: 'hex' })) === mac(key, bytes, 'hex');
  const signed = await new Response(through(data, signStream(key))).arrayBuffer();
  const file = await openSigned(key, new Blob([signed]));
  const cut = through(signed.slice(0, -1), verifyStream(key)).pipeTo(new WritableStream());
  const steps = {
    cut: (await cut.catch((error) => error)) instanceof VerificationError,
    whole: await holds(through(signed, verifyStream(key)), data),
    range: await holds(file.read(7, 200_000), data.subarray(7, 200_000)),
  };
  return Object.keys(steps).filter((name) => !steps[name]);
}
