// node addon-calls.js ADDON SEED RUNS [SECONDS]
//
// Calls the addon's exports with good arguments of which a few are spoilt. Each call must return or
// throw, and leave alone all memory around the arrays that it was given.
import assert from 'node:assert/strict';
import * as brwhash from 'brwhash';
import { detached, pattern } from '../../support/bytes.js';
import { ciphersIn } from '../../support/cipher-cases.js';
import { randomFrom } from '../../support/random.js';
import { REQUEST_AT, SLOT_SIZE, WINDOW_AT, writeRequest } from '../../support/slot.js';

const [path, ...numbers] = process.argv.slice(2);
const [seed, runs, seconds = 0] = numbers.map(Number);
const { below, pick } = randomFrom(seed);

const holder = { exports: {} };
process.dlopen(holder, path);
const addon = holder.exports;

const slot = new ArrayBuffer(SLOT_SIZE);

const { algorithms, decbrwhash, wegmanCarter } = brwhash;
const HASHES = [
  ...Object.values(algorithms),
  ...[2, 16].map((streams) => decbrwhash({ prime: 1271, streams })),
  ...[algorithms.decbrwhash1305, algorithms.vechash2l256].map(wegmanCarter),
];
const CIPHERS = ciphersIn(brwhash);
const NAMES = [...HASHES, ...CIPHERS].map(({ name }) => name);

const NOISE = pattern('lcg', 2 ** 18);
const LONG = new Uint8Array(2 ** 21 + 2 ** 18).fill(0xa5);

function noise(size) {
  const start = below(NOISE.length - size);
  return below(8) === 0
    ? new Uint8Array(size).fill(pick([0, 0xff]))
    : NOISE.slice(start, start + size);
}

/** Noise, half the time with a small count where a state may keep one, so that it is not refused. */
function anyState({ minStateSize }) {
  const state = noise(minStateSize + pick([0, 0, 8 * below(100), 2 ** 15]));
  const counts = new BigUint64Array(state.buffer);
  for (const at of below(2) ? [0, 2, 4] : []) counts[at] = BigInt(below(2 ** below(24)));
  return state;
}

const anyMessage = () => noise(below(2 ** below(18)));
const anyText = () => pick(['a', 'é', '€', '\ud800', '😀']).repeat(below(2 ** below(18)));

const anyWord = () => pick([0, 1, below(2 ** below(18)), 2 ** 32 - 1]);

function goodArguments(method, binding, { keyLength, nonceLength, outputLength, tagLength }) {
  /** The slot and the prepared key. Now and then the request is nonsense. */
  const keyed = (request) => {
    const isPrepared = below(2) === 0;
    writeRequest(
      { key: isPrepared ? undefined : noise(keyLength), encoding: below(4), ...request },
      slot,
    );
    if (below(8) === 0) new Uint32Array(slot, REQUEST_AT)[below(7)] = anyWord();
    return [slot, isPrepared ? noise(binding.preparedSize ?? 0).buffer : undefined];
  };
  const batch = () => {
    const count = below(2 ** below(11));
    const lengths = Array.from({ length: count }, () => below(Math.min(400, 65536 / count)));
    const length = lengths.reduce((sum, each) => sum + each, 0);
    return [...keyed({ length, lengths: below(8) ? lengths : [anyWord()] }), count];
  };
  const hashBuffer = (message) => [...keyed(), message.buffer, below(2), message.length - 1];
  const cryptArrays = (text, decrypts) => {
    const carriesNonce = below(2);
    const arrays = [text, noise(text.length + tagLength + carriesNonce * nonceLength)];
    return [
      keyed({ key: noise(keyLength), decrypts, carriesNonce })[0],
      anyMessage(),
      ...(decrypts ? arrays.reverse() : arrays),
    ];
  };
  const anySize = () => pick([below(2 ** below(17)), 65536 - below(40)]);
  const effort = () => [anyState(binding), 300, below(5)];
  return {
    hashWindow: () => keyed({ length: below(65537) }),
    hashArray: () => [...keyed(), anyMessage()],
    hashBuffer: () => hashBuffer(anyMessage()),
    holdsReplacement: () => [slot, anySize(), anySize()],
    batch,
    cryptWindow: () =>
      keyed({
        key: noise(keyLength),
        length: anySize(),
        aadLength: pick([0, anySize()]),
        decrypts: below(2),
        carriesNonce: below(2),
      }),
    drawNonce: () => [slot],
    cryptArrays: () => cryptArrays(anyMessage(), below(2)),
    prepare: () => [...keyed(), new ArrayBuffer(binding.preparedSize)],
    start: () => [...keyed(), anyState(binding)],
    updateArray: () => [slot, anyState(binding), anyMessage()],
    updateWindow: () => [keyed({ length: below(65537) })[0], anyState(binding)],
    share: () => [...effort(), pick([LONG, anyMessage()])],
    shareFile: () => [...effort(), pick([0, 99]), 0n, 2n ** 63n, pick([0, 2 ** 40])],
    hashFiles: (count = below(100)) => [
      noise(keyLength),
      Buffer.from(`${import.meta.filename}\0`.repeat(count)),
      below(2),
      below(2),
      noise(2 * outputLength * count),
      new Uint8Array(count),
    ],
    next: () => [anyState(binding)],
    finish: () => [anyState(binding), pick([0, 0, below(8)]), noise(outputLength)],
  }[method]();
}

const untouchable = new Proxy(
  {},
  { get: (_, trap) => assert.fail(`the addon ran a proxy's ${trap}`) },
);

const JUNK = [
  ...[
    undefined,
    null,
    true,
    1n,
    Symbol(),
    '',
    'text',
    {},
    [],
    () => {},
    new Proxy({}, untouchable),
  ],
  ...[0, -0, 1, -1, 0.5, 1025, 2 ** 31, 2 ** 32 - 1, 2 ** 32, -(2 ** 53), 2 ** 63, -(2 ** 63)],
  ...[Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY],
  ...[Object.create(Uint8Array.prototype), new Proxy(new Uint8Array(32), untouchable), slot],
];

function shrunk(size, fixedLength) {
  const buffer = new ArrayBuffer(size, { maxByteLength: size });
  const view = fixedLength ? new Uint8Array(buffer, 0, size) : new Uint8Array(buffer);
  buffer.resize(below(size));
  return pick([view, buffer]);
}

/** Something else of about the same size. */
function lookAlike({ byteLength: size }) {
  const Type = pick([Int8Array, Uint8ClampedArray, Uint16Array, Float64Array, BigInt64Array]);
  return pick([
    () => new Uint8Array(below(size)),
    () => new Uint8Array(Math.max(0, size + pick([-8, -1, 1, 8]))),
    () => new Uint8Array(size + 8).subarray(1, 1 + size),
    () => new Uint8Array(new SharedArrayBuffer(size)),
    () => new Type(pick([size, Math.floor(size / Type.BYTES_PER_ELEMENT)])),
    () => new DataView(new ArrayBuffer(size)),
    () => new (pick([ArrayBuffer, SharedArrayBuffer]))(size),
    () => detached(pick([new Uint8Array(size), new ArrayBuffer(size)])),
    () => shrunk(size, below(2)),
    () => Object.defineProperty(new Uint8Array(below(size)), 'length', { value: size }),
  ])();
}

const MARGIN = 2 ** 15;
const arena = Buffer.alloc(2 ** 19);
const FENCE = Buffer.alloc(MARGIN, 0x5a);

/** Moves the arrays on top of each other. Returns a test that nothing around them has changed. */
function overlap(args) {
  const buffer = below(4) === 0 ? slot : arena.buffer;
  const base = buffer === slot ? pick([0, REQUEST_AT, WINDOW_AT]) : MARGIN;
  let end = base;
  for (const i of below(2) ? args.keys() : [...args.keys()].reverse()) {
    const array = args[i];
    if (!(array instanceof Uint8Array) || !array.length || array.length > 2 ** 16) continue;
    const at =
      end === base ? base : base + 8 * below(Math.min((end - base) / 8, pick([1, 8, 999])));
    if (at + array.length > buffer.byteLength) continue;
    args[i] = new Uint8Array(buffer, at, array.length);
    args[i].set(array);
    end = Math.max(end, at + array.length);
  }
  if (buffer === slot) return () => true;
  const fences = [0, end].map((at) => arena.subarray(at, at + MARGIN).fill(FENCE));
  return () => fences.every((fence) => fence.equals(FENCE));
}

const isBytes = (value) => value === slot || (!JUNK.includes(value) && value.byteLength > 0);

function spoil(args) {
  const i = below(args.length);
  if (below(20) === 0) args.length = i;
  else args[i] = isBytes(args[i]) && below(4) > 0 ? lookAlike(args[i]) : pick(JUNK);
}

const outcomes = new Map();

function attempt(method, call, args) {
  let outcome = 'returned';
  try {
    call(...args);
  } catch (error) {
    assert.match(error.message, /^(brwhash|[\w()]+): /, `${method} threw ${error.stack}`);
    outcome = 'threw';
  }
  outcomes.set(method, new Set(outcomes.get(method)).add(outcome));
}

const bindings = addon.backends().flatMap((backend) =>
  HASHES.map((algorithm) => {
    const disabled = pick(['', 'sha_ni', 'vpclmulqdq', 'pclmulqdq']);
    return [algorithm, addon.bind(backend, algorithm.name, disabled)];
  }),
);

for (const backend of addon.backends()) {
  // Several times each, so that they get their share of the calls.
  for (const algorithm of [...CIPHERS, ...CIPHERS])
    bindings.push([algorithm, addon.bindCipher(backend, algorithm.name)]);
}

const end = Date.now() + 1000 * seconds;
let count = 0;
for (; count < runs || Date.now() < end; count++) {
  if (count % 50 === 0) {
    const method = pick(['backends', 'features', 'bind', 'bindCipher']);
    const name = method === 'bind' ? pick(NAMES) : pick(CIPHERS).name;
    const args = method.startsWith('bind') ? ['native-portable', name, ''] : ['avx2'];
    if (below(2)) args[below(args.length)] = pick([...JUNK, anyText(), 'avx2,\0']);
    attempt(method, addon[method], args);
    continue;
  }
  if (count % 50 === 1) {
    const text = pick([anyMessage(), Buffer.from(anyText())]).subarray(0, 65536);
    new Uint8Array(writeRequest({ length: text.length }, slot), WINDOW_AT).set(text);
    const args = [slot];
    if (below(4) === 0) spoil(args);
    attempt('decodeWindow', addon.decodeWindow, args);
    continue;
  }
  const [algorithm, binding] = pick(bindings);
  const method = pick(Object.keys(binding).filter((each) => typeof binding[each] === 'function'));
  const args = goodArguments(method, binding, algorithm);
  const isFenced = below(2) ? overlap(args) : () => true;
  for (let spoilt = pick([0, 0, 1, 1, 2]); spoilt > 0 && args.length > 0; spoilt--) spoil(args);
  attempt(method, binding[method], args);
  assert(isFenced(), `call ${count}: ${method} of ${algorithm.name} wrote outside its arrays`);
}

const exported = [addon, ...bindings.map(([, binding]) => binding)].flatMap((each) =>
  Object.keys(each).filter((name) => typeof each[name] === 'function'),
);
for (const method of new Set(exported)) {
  assert.equal(outcomes.get(method)?.size, 2, `${method} must both return and throw`);
}
console.log(`${count} calls of ${outcomes.size} exports ended in a value or an exception`);
