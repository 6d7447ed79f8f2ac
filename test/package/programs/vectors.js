// Every case of test/vectors on every back end, with no test runner.
import { decbrwhash, fromHex, wegmanCarter } from 'brwhash';
import { backends } from 'brwhash/backends';
import { keyring } from 'brwhash/tokens';
import { messageOf } from './bytes.js';
import cases, { cipherCases } from './cases.js';
import { holdsOn } from './cipher-cases.js';

function digestOf(item, algorithms) {
  const { file, hash, nonce, bits, prime, streams } = item;
  const [key, message] = [fromHex(item.key), messageOf(item, fromHex)];
  // This one has no form for each back end: it runs on the chosen one.
  if (streams) return decbrwhash({ prime, streams })(key, message, 'hex');
  if (nonce) return wegmanCarter(algorithms[hash])(key, fromHex(nonce), message, 'hex');
  if (file === 'rfc8439') return algorithms.poly1305(key, message, 'hex');
  if (file === 'rfc4231') return algorithms[hash](key, message, 'hex').slice(0, item.digest.length);

  const algorithm = algorithms[file];
  if (bits !== undefined) return algorithm.bits(key, message, bits, 'hex');
  return algorithm.kind === 'hash' ? algorithm(message, 'hex') : algorithm(key, message, 'hex');
}

/** Tokens run on the chosen back end. This is one of tokens.json, and a URL beside it. */
function checkTokens(hasUrl) {
  const purpose = keyring(['this text is public, for tests. '.repeat(3)]).for('reset');
  const [value, bind] = [decodeURIComponent('na%C3%AFve%20%F0%9F%8C%B2.txt'), ['old hash', '']];
  const token = purpose.sign(value, { expiresAt: 1800000000, bind });
  const signed = () => purpose.signUrl(`/${value}?a=|`, { expiresIn: 60 });
  const isRight =
    purpose.open(purpose.seal(value, { expiresIn: 60, bind }), { bind }).value === value &&
    token.endsWith('.lNY9CwKhxCD0Ljl4xSoeoQ') &&
    purpose.verify(token, { bind, now: 0 }).value === value;
  if (!isRight || (hasUrl && !purpose.verifyUrl(signed()))) throw new Error('a token is wrong');
}

export function vectors({ hasUrl = true } = {}) {
  checkTokens(hasUrl);
  const wrong = cases.filter((item) =>
    backends.some(({ algorithms }) => digestOf(item, algorithms) !== item.digest),
  );
  const right = cases.length - wrong.length;
  wrong.push(
    ...cipherCases.filter((item) => backends.some((each) => !holdsOn(each, item, fromHex))),
  );
  return { backends: backends.map(({ name }) => name), right, wrong };
}
