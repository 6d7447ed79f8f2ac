// valgrind node api-calls.js FOLDER MEMCHECK_ADDON BACKENDS SEED COUNT
//
// Calls the package in FOLDER with keys, messages and tags that Memcheck takes for undefined. So it
// watches the addon's own code, the JavaScript as V8 interprets it, and the Wasm as V8 compiles it.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pattern } from '../../support/bytes.js';
import { ciphersIn } from '../../support/cipher-cases.js';
import { randomFrom } from '../../support/random.js';
import { overBytes, underAnyKey, underNonce } from '../../support/shapes.js';

const [folder, memcheck, wanted, seed, count] = process.argv.slice(2);
const require = createRequire(join(folder, 'user.js'));
const { hide, reveal, reports } = require(memcheck);
const { below } = randomFrom(seed);

function secret(bytes) {
  const copy = new Uint8Array(bytes);
  hide(copy);
  return copy;
}

function reportsIn(action) {
  const before = reports();
  action();
  return reports() - before;
}

// Three controls: a leak is seen, V8's own checks are not, and a verdict is one decision.
const probe = secret([1, 2]);
assert(reportsIn(() => [7, 8][probe[0] & 1]) > 0, 'Memcheck does not follow secrets through V8');
if (reportsIn(() => new DataView(new ArrayBuffer(4)).setInt32(0, probe[0] + probe[1])) > 0) {
  console.log("skip: this Node's builtins lack the names that v8.supp has");
  process.exit();
}
const VERDICT = reportsIn(() => (probe[0] ^ probe[1]) === 0);
assert.equal(VERDICT, 1);

let calls = 0;

/** `allowed` is a count, or an array of those that will do. */
function allowing(allowed, what, action) {
  const counts = [allowed].flat();
  let found = reportsIn(action);
  // The garbage collector searches the stack now and then, while a leak is there every time.
  for (let tries = 1; tries < 4 && !counts.includes(found); tries++) found = reportsIn(action);
  assert(counts.includes(found), `${what}: a secret decided ${found} times`);
  calls++;
}

function check(title, algorithm, length) {
  // These decide once whether to refuse a key. The `mac`s do so again for a prepared one.
  const forPrepared = algorithm.name.startsWith('mac') ? VERDICT : 0;
  const forKey = algorithm.name.startsWith('wegman') ? VERDICT : forPrepared;
  const allow = (others, way, action) =>
    allowing(forKey + others, `${title}, ${way}, ${length} bytes`, action);
  const [key, message] = [algorithm.keyLength, length].map((size) => secret(pattern('lcg', size)));
  const tag = new Uint8Array(algorithm.outputLength);

  allow(0, 'into an array', () => algorithm(key, message, tag));
  assert(reveal(tag), `${title} gives a digest that Memcheck takes for public`);
  allow(0, 'to a new array', () => algorithm(key, message));
  allow(0, 'a hasher', () => {
    const hasher = algorithm.create(key).update(message);
    (hasher.clone?.() ?? hasher).update(message).digest();
  });
  if (algorithm.withKey) allow(forPrepared, 'prepared', () => algorithm.withKey(key)(message));
  if (algorithm.batch) {
    // Long messages take a call each, and each call looks at the key.
    const counts = Array.from({ length: 9 }, (_, i) => (i + 1) * forKey);
    allowing(counts, `${title}, a batch, ${length} bytes`, () =>
      algorithm.batch(key, Array(9).fill(message)),
    );
  }
  if (algorithm.bits) allow(0, 'bits', () => algorithm.bits(key, message, 8 * length - 3));
  if (!algorithm.verify) return;

  // A comparison that stopped early would get furthest with the right tag.
  for (const encoding of [undefined, 'hex', 'base64', 'base64url']) {
    const given = encoding ? Buffer.from(tag).toString(encoding) : secret(tag);
    allow(VERDICT, `verify of ${encoding ?? 'bytes'}`, () => {
      if (!algorithm.verify(key, message, given, encoding)) throw new Error('the tag is wrong');
    });
  }
}

function checkCipher(title, cipher, length) {
  const allow = (allowed, way, action) =>
    allowing(allowed, `${title}, ${way}, ${length} bytes`, action);
  const [key, plaintext, aad] = [cipher.keyLength, length, length % 29].map((size) =>
    secret(pattern('lcg', size)),
  );
  const nonce = pattern('lcg', cipher.nonceLength);
  const output = new Uint8Array(length + cipher.tagLength);
  allow(0, 'encrypt', () => cipher.encrypt(key, nonce, plaintext, { aad, output }));
  assert(reveal(output), `${title} gives a ciphertext that Memcheck takes for public`);
  allow(VERDICT, 'decrypt', () => cipher.withKey(key).decrypt(nonce, secret(output), { aad }));
  allow(VERDICT, 'a failed decrypt in place', () => {
    const sealed = secret(output);
    const options = { aad: 'wrong', output: sealed.subarray(0, length) };
    assert.throws(() => cipher.decrypt(key, nonce, sealed, options), /not authentic/);
  });
}

const { wegmanCarter } = require('brwhash');
const backends = require('brwhash/backends').backends.filter(({ name }) => name.match(wanted));
for (const { name, algorithms } of backends) {
  const masked = ['decbrwhash1305', 'polyhash1271', 'hash2l256'].map((hash) =>
    underNonce(wegmanCarter(algorithms[hash]), pattern('lcg', 24)),
  );
  for (const algorithm of [
    ...Object.values(algorithms).map(underAnyKey),
    ...masked,
    algorithms.hmacSha256.truncated(17),
  ]) {
    // The last is long enough for the bit-sliced kernels.
    const lengths = Array.from({ length: count }, (_, i) => 1 + below(2 ** (4 + (i % 3) * 4)));
    if (algorithm.name === 'hash2l128') lengths.push(40_000);
    for (const length of lengths)
      check(`${algorithm.name} on ${name}`, overBytes(algorithm), length);
  }
}

for (const backend of backends) {
  for (const cipher of ciphersIn(backend)) {
    for (const length of [1 + below(200), 300 + below(9000), 66_000]) {
      checkCipher(`${cipher.name} on ${backend.name}`, cipher, length);
    }
  }
}

// These run on the chosen back end.
const { hkdfSha256, hkdfSha384 } = require('brwhash');
const { keyring } = require('brwhash/tokens');
const material = secret(pattern('lcg', 40));
for (const hkdf of [hkdfSha256, hkdfSha384]) {
  allowing(0, hkdf.name, () => hkdf(material, { salt: material, info: material, length: 100 }));
}
// Three forms of zeros are refused, and then `macFields` looks at its own key.
allowing(4 * VERDICT, 'a keyring', () => keyring([material]).for('purpose'));
// The token is made under a public copy of the secret, so that only the verdicts on its key and its tag decide anything.
const token = keyring([pattern('lcg', 40)])
  .for('p')
  .sign('value', { expiresIn: Infinity });
const purpose = keyring([material]).for('p');
allowing(2 * VERDICT, 'a token', () => {
  if (purpose.verify(token) === null) throw new Error('the token is wrong');
});
const { jwt } = require('brwhash/jwt');
// Three forms of zeros are refused, and two of a public key.
allowing(5 * VERDICT, "a JWT's secret", () => jwt(material));
const signed = jwt(pattern('lcg', 40)).sign({}, { expiresIn: '1d' });
const tokens = jwt(material);
allowing(VERDICT, 'a JWT', () => tokens.verify(signed));
console.log(`${calls} calls keep their secrets on ${backends.map(({ name }) => name).join(', ')}`);
