// Every form of call, on every back end, against some of each algorithm's vectors. Each runtime has
// its own Node-API, and short arrays are the ones that a runtime moves.
import { fromHex, wegmanCarter } from 'brwhash';
import { backends } from 'brwhash/backends';
import { hex, messageOf } from './bytes.js';
import cases from './cases.js';

function fed(hasher, message) {
  for (const [i, part] of (Array.isArray(message) ? message : [message]).entries()) {
    if (i > 0) hasher.next();
    hasher.update(part.slice(0, 3)).update(part.slice(3));
  }
  return hasher;
}

/** `before` are the arguments in front of the message. Each form gives hex, or undefined if absent. */
function formsOf(owner, before, message, digest) {
  const verdict = (isRight) => (isRight === undefined ? undefined : isRight ? digest : 'false');
  const hasher = () => fed(owner.create(...before), message);
  return {
    bytes: () => hex(owner(...before, message)),
    hex: () => owner(...before, message, 'hex'),
    base64: () => hex([...atob(owner(...before, message, 'base64'))].map((c) => c.charCodeAt(0))),
    array: () => hex(owner(...before, message, new Uint8Array(owner.outputLength))),
    verify: () => verdict(owner.verify?.(...before, message, digest)),
    batch: () => owner.batch?.(...before, [message, message], 'hex')[1],
    hasher: () => hasher().digest('hex'),
    clone: () => hasher().clone?.().digest('hex'),
    'hasher.verify': () => verdict(hasher().verify?.(fromHex(digest))),
    async: () => owner.async?.(...before, message, { output: 'hex' }),
    verifyAsync: async () => verdict(await owner.verifyAsync?.(...before, message, digest)),
  };
}

function ownersOf({ file, hash, key, nonce }, algorithms) {
  const algorithm = nonce ? wegmanCarter(algorithms[hash]) : algorithms[file];
  const rest = nonce ? [fromHex(nonce)] : [];
  if (algorithm.kind === 'hash') return [['', algorithm, []]];
  const prepared = algorithm.withKey?.(fromHex(key));
  return [
    ['', algorithm, [fromHex(key), ...rest]],
    ...(prepared ? [['prepared ', prepared, rest]] : []),
  ];
}

function* wrongText({ hmacSha256, mac, sha256 }) {
  const key = new Uint8Array(32).fill(1);
  for (const text of ['\ud800', `${'a'.repeat(40)}\udfff`]) {
    const mended = `${text.slice(0, -1)}\ufffd`;
    if (mac.verify(key, text, mac(key, mended))) yield 'a lone surrogate verifies';
    if (sha256(text, 'hex') !== sha256(mended, 'hex')) yield 'a lone surrogate';
  }
  if (
    mac.create(key).update('\ud83d').update('\udc4d').digest('hex') !==
    mac(key, '\ud83d\udc4d', 'hex')
  ) {
    yield 'a split pair';
  }
  if (hmacSha256.withKey('secret').verify('hello', hmacSha256.withKey('other')('hello'))) {
    yield 'another key verifies';
  }
}

export async function forms() {
  const wrong = [];
  const seen = new Set();
  for (const { name, algorithms } of backends) {
    const isPlain = ({ file, nonce, bits, parts }) =>
      (nonce || file in algorithms) && bits === undefined && parts?.length !== 0;
    for (const item of cases.filter(
      (each) => isPlain(each) && (each.nonce || each.index % 7 === 3),
    )) {
      for (const [prefix, owner, before] of ownersOf(item, algorithms)) {
        const all = formsOf(owner, before, messageOf(item, fromHex), item.digest);
        for (const [form, call] of Object.entries(all)) {
          const result = await call();
          if (result === item.digest) seen.add(prefix + form);
          else if (result !== undefined) wrong.push(`${owner.name} on ${name}: ${prefix}${form}`);
        }
      }
    }
    wrong.push(...wrongText(algorithms));
  }
  return {
    backends: backends.map(({ name }) => name),
    forms: seen.size,
    wrong: [...new Set(wrong)],
  };
}
