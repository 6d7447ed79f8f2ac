// The main job, and a round trip through each of the other entry points.
import { decryptStream, encryptStream, signStream, verifyStream } from 'brwhash/chunks';
import { keyring } from 'brwhash/tokens';
import { job, key } from './job.js';

export async function jobs() {
  const purpose = keyring([key]).for('session');
  const [value, options] = [String.fromCodePoint(0x1f511), { expiresIn: 60 }];
  const stream = new Blob(['data']).stream();
  const steps = [signStream, encryptStream, decryptStream, verifyStream];
  const verified = steps.reduce((each, step) => each.pipeThrough(step(key)), stream);
  const others = [
    purpose.verify(purpose.sign(value, options)).value === value,
    purpose.open(purpose.seal(value, options)).value === value,
    purpose.verifyUrl(purpose.signUrl('/a b?c', options)) !== null,
    (await new Response(verified).text()) === 'data',
  ];
  return { ...(await job()), others: others.every(Boolean) };
}
