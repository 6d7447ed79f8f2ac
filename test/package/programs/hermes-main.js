// For a bare Hermes, which has few of React Native's globals.
import './hermes-globals.js';
import { backend, mac, VerificationError, xchacha20poly1305 } from 'brwhash';
import { chunks, signStream } from 'brwhash/chunks';
import { sha256, sign, unsign } from 'brwhash/compat';
import { jwt } from 'brwhash/jwt';
import { keyring } from 'brwhash/tokens';
import { forms } from './forms.js';
import { vectors } from './vectors.js';

function errorOf(call) {
  try {
    return call();
  } catch (error) {
    return error.message;
  }
}

/** As React Native's, it has no `reason`. */
const ABORTED = { aborted: true, addEventListener() {}, removeEventListener() {} };

async function* pieces() {
  yield 'a';
  yield 'b';
}

async function main() {
  const key = new Uint8Array(32).fill(1);
  const noRandom = errorOf(() => xchacha20poly1305.seal(key, ''));
  globalThis.crypto = { getRandomValues: (bytes) => bytes.map(() => 256 * Math.random()) };
  const long = new Uint8Array(200_003).map((_, i) => i % 251);
  const apart = chunks(key);
  return {
    backend: backend().name,
    noRandom,
    noStreams: errorOf(() => signStream(key)),
    generator: await mac.verifyAsync(key, pieces(), mac(key, 'ab')),
    forged: await mac
      .verifyAsync(key, pieces(), mac(key, 'a'))
      .catch((error) => error instanceof VerificationError),
    aborted: await mac.async(key, pieces(), { signal: ABORTED }).catch((error) => error.name),
    noUrl: errorOf(() => keyring([key]).for('link').verifyUrl('app://open/a')),
    vectors: vectors({ hasUrl: false }),
    forms: await forms(),
    turns: await mac.verifyAsync(
      key,
      [long, 'a'],
      mac.create(key).update(long).update('a').digest(),
    ),
    jwt: jwt(key).verify(jwt(key).sign({ sub: 'é😀' }, { expiresIn: 60 })).sub === 'é😀',
    compat: unsign(sign('é', sha256.create().update(key).clone().digest()), sha256(key)) === 'é',
    chunks: apart.verify(0, 'data', true, apart.tag(0, 'data', true)),
  };
}

main()
  .catch((error) => error.stack)
  .then((result) => globalThis.print(JSON.stringify(result)));
