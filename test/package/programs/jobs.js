// The main job, and a round trip through each of the other entry points.
import { decryptStream, encryptStream, signStream, verifyStream } from 'brwhash/chunks';
import { chacha20poly1305, Sha256, sha256, sign, unsign } from 'brwhash/compat';
import { jwt } from 'brwhash/jwt';
import { keyring } from 'brwhash/tokens';
import { job, key } from './job.js';

export async function jobs() {
  const purpose = keyring([key]).for('session');
  const [value, options] = [String.fromCodePoint(0x1f511), { expiresIn: 60 }];
  const stream = new Blob(['data']).stream();
  const steps = [signStream, encryptStream, decryptStream, verifyStream];
  const verified = steps.reduce((each, step) => each.pipeThrough(step(key)), stream);
  const [tokens, hasher] = [jwt(key), new Sha256()];
  const cipher = chacha20poly1305(key, key.subarray(0, 12));
  hasher.update(key);
  const others = [
    tokens.verify(tokens.sign({ value }, options)).value === value,
    unsign(sign(value, key), key) === value,
    `${cipher.decrypt(cipher.encrypt(key))}` === `${key}`,
    `${await hasher.digest()}` === `${sha256.create().update(key).digest()}`,
    purpose.verify(purpose.sign(value, options)).value === value,
    purpose.open(purpose.seal(value, options)).value === value,
    purpose.verifyUrl(purpose.signUrl('/a b?c', options)) !== null,
    (await new Response(verified).text()) === 'data',
  ];
  return { ...(await job()), others: others.every(Boolean) };
}
