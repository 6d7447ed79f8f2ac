// The codes of errors from sources, tokens and signed streams, and `using` with the last two.
import { mac } from 'brwhash';
import { chunks, openSigned, signStream, verifyStream } from 'brwhash/chunks';
import { keyring } from 'brwhash/tokens';
import { describe, expect, onTestFinished, test, vi } from 'vitest';

const isNode = globalThis.process?.versions?.node !== undefined;
const DISPOSE = Symbol.dispose ?? Symbol.for('Symbol.dispose');

const key = new Uint8Array(32).fill(7);
const purpose = keyring([key]).for('test');
const HOUR = { expiresIn: '1h' };

async function failureOf(action) {
  try {
    await action();
  } catch (error) {
    return error;
  }
  return expect.unreachable('nothing was thrown');
}

/** Each case is a part of the message, the error's class, and the action that fails. */
function describeCode(code, cases) {
  describe(code, () => {
    test.each(cases)('%s', async (text, Type, action) => {
      const error = await failureOf(action);
      expect(error.message).toContain(text);
      expect([error.name, error.code]).toEqual([Type.name, code]);
    });
  });
}

const streamOf = (...pieces) =>
  new ReadableStream({
    start(controller) {
      for (const piece of pieces) controller.enqueue(piece);
      controller.close();
    },
  });
const drain = (stream) => stream.pipeTo(new WritableStream());
const detach = (bytes) => structuredClone(bytes.buffer, { transfer: [bytes.buffer] });
const signedBlob = () => new Response(streamOf('data').pipeThrough(signStream(key))).blob();

function destroyed(value) {
  value.destroy();
  return value;
}

// biome-ignore format: one case on each line
describeCode('ERR_BRWHASH_KEY', [
  ['secrets must be an array', TypeError, () => keyring(key)],
  ['secrets must not be empty', RangeError, () => keyring([])],
  ['secrets[1] must be a string or bytes', TypeError, () => keyring([key, undefined])],
  ['secrets[0] must have 32 bytes or more', RangeError, () => keyring(['short'])],
  ['secrets[0] must not be all zeros', RangeError, () => keyring(['0'.repeat(64)])],
  ['chunks: key must be 32 bytes', RangeError, () => chunks(key.subarray(1))],
  ['signStream: key must be 32 bytes', TypeError, () => signStream('text')],
  ['verifyStream: key must not be all zeros', RangeError, () => verifyStream(new Uint8Array(32))],
  ['openSigned: key must be', TypeError, () => openSigned(undefined, new Blob([]))],
]);

// biome-ignore format: one case on each line
describeCode('ERR_BRWHASH_ARGUMENT', [
  ['purpose must be a string', TypeError, () => keyring([key]).for(7)],
  ['options must have either', TypeError, () => purpose.sign('', {})],
  ['expiresIn must be a whole number', TypeError, () => purpose.sign('', { expiresIn: '1y' })],
  ['expiresIn must end before', RangeError, () => purpose.seal('', { expiresIn: '9999999d' })],
  ['bind must be an array', TypeError, () => purpose.verify('', { bind: 'a' })],
  ['value is too long', RangeError, () => purpose.sign('a'.repeat(70_000), HOUR)],
  ['url must be a string or a URL', TypeError, () => purpose.signUrl(7, HOUR)],
  ['url must have no #', TypeError, () => purpose.signUrl('/a#b', HOUR)],
  ['host must be a string', TypeError, () => purpose.verifyUrl('/', { host: 7 })],
  ['ignore must be an array', TypeError, () => purpose.verifyUrl('/', { ignore: 'a' })],
  ['must give an iterator', TypeError, () => mac.async(key, { [Symbol.asyncIterator]: () => 1 })],
  ['a chunk of source must be', TypeError, () => mac.async(key, { [Symbol.iterator]: () => ({ next() {} }) })],
  ['isLast must be true or false', TypeError, () => chunks(key).tag(0, '', 1)],
  ['bytes must have 65536 bytes', RangeError, () => chunks(key).tag(0, 'a', false)],
  ['chunkSize is 1024', RangeError, () => chunks(key, { chunkSize: 1024, header: chunks(key).header })],
  ['each piece must be', TypeError, () => drain(streamOf(7).pipeThrough(signStream(key)))],
  ['file must be a Blob', TypeError, () => openSigned(key, 'a path')],
  ['file is a URL that cannot be opened', TypeError, () => openSigned(key, new URL('data:,'))],
  ['source must be a string, bytes', TypeError, () => mac.async(key, 7)],
  ['source must be a file: URL', TypeError, () => mac.async(key, new URL('data:,'))],
  ['a chunk of source must be', TypeError, () => mac.async(key, [7])],
]);

// biome-ignore format: one case on each line
describeCode('ERR_BRWHASH_DESTROYED', [
  ['the keyring has been destroyed', Error, () => destroyed(keyring([key])).for('')],
  ["the purpose's keys have been", Error, () => destroyed(keyring([key]).for('')).verify('')],
  ['chunks: the key has been destroyed', Error, () => destroyed(chunks(key)).tag(0, '', true)],
]);

describeCode('ERR_BRWHASH_NOT_AUTHENTIC', [
  ['is not authentic', { name: 'VerificationError' }, () => openSigned(key, new Blob(['junk']))],
]);

const without = (name, action) => () => {
  vi.stubGlobal(name, undefined);
  try {
    action();
  } finally {
    vi.unstubAllGlobals();
  }
};

describeCode('ERR_BRWHASH_NO_BACKEND', [
  ['has no web streams', Error, without('WritableStream', () => signStream(key))],
]);

describeCode('ERR_BRWHASH_SOURCE', [
  [
    'is locked to another reader',
    TypeError,
    () => {
      const stream = streamOf();
      stream.getReader();
      return mac.async(key, stream);
    },
  ],
  [
    'has already been read from',
    TypeError,
    async () => {
      const iterator = ['a'].values();
      await mac.async(key, iterator);
      await mac.async(key, iterator);
    },
  ],
  [
    'was detached in mid-hash',
    TypeError,
    () => {
      const bytes = new Uint8Array(2 ** 17);
      return mac.async(key, bytes, { onProgress: () => detach(bytes) });
    },
  ],
  [
    'ended after 1 of its 2 bytes',
    Error,
    () => mac.async(key, { size: 2, slice: () => new Blob(['a']) }),
  ],
  [
    'must give 44 bytes, got 1',
    Error,
    () => openSigned(key, { size: 99, read: async () => new Uint8Array(1) }),
  ],
  [
    'a piece was detached',
    TypeError,
    async () => {
      const { readable, writable } = signStream(key, { chunkSize: 1024 });
      const piece = new Uint8Array(8192);
      const writing = writable.getWriter().write(piece);
      const reader = readable.getReader();
      await reader.read();
      detach(piece);
      await Promise.all([writing, reader.read(), reader.read()]);
    },
  ],
]);

test("an abort's reason and a source's own error pass through unchanged", async () => {
  const own = new Error('mine');
  const fail = () => {
    throw own;
  };
  const actions = [
    () => mac.async(key, new Blob(['a']), { signal: AbortSignal.abort(own) }),
    () => mac.async(key, new ReadableStream({ pull: fail })),
    () => openSigned(key, { size: 99, read: fail }),
  ];
  for (const action of actions) expect(await failureOf(action)).toBe(own);
  expect(own).not.toHaveProperty('code');
});

describe.runIf(isNode)('in Node', () => {
  const load = (name) => import(/* @vite-ignore */ `node:${name}`);

  async function temporaryUrl() {
    const [fs, os, url] = await Promise.all(['fs', 'os', 'url'].map(load));
    const folder = fs.mkdtempSync(`${os.tmpdir()}/brwhash-`);
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    return url.pathToFileURL(`${folder}/file`);
  }

  test("a missing file keeps the system's code", async () => {
    const url = await temporaryUrl();
    expect((await failureOf(() => mac.async(key, url))).code).toBe('ENOENT');
    expect((await failureOf(() => openSigned(key, url))).code).toBe('ENOENT');
  });

  describeCode('ERR_BRWHASH_SOURCE', [
    [
      'changed while it was being read',
      Error,
      async () => {
        const [{ writeFileSync }, url] = [await load('fs'), await temporaryUrl()];
        writeFileSync(url, 'long');
        await mac.async(key, url, { onProgress: () => writeFileSync(url, '') });
      },
    ],
  ]);

  describeCode('ERR_BRWHASH_ARGUMENT', [
    [
      'decodes its bytes as text',
      TypeError,
      async () => mac.async(key, new (await load('stream')).PassThrough({ encoding: 'utf8' })),
    ],
  ]);

  test('a KeyObject gets a message that says how to export it', async () => {
    await expectAdvice((await load('crypto')).createSecretKey(key), 'key.export()');
  });
});

async function expectAdvice(platformKey, advice) {
  const actions = [
    () => keyring(platformKey),
    () => keyring([key, platformKey]),
    ...[chunks, signStream, verifyStream].map((create) => () => create(platformKey)),
    () => openSigned(platformKey, new Blob([])),
  ];
  for (const action of actions) {
    const { name, code, message } = await failureOf(action);
    expect([name, code]).toEqual(['TypeError', 'ERR_BRWHASH_KEY']);
    expect(message).toContain(advice);
  }
}

test('a CryptoKey gets a message that says how to export it', async () => {
  const cryptoKey = await crypto.subtle.importKey('raw', key, 'AES-GCM', true, ['encrypt']);
  await expectAdvice(cryptoKey, "exportKey('raw', key)");
});

test.each([
  ['a keyring', () => keyring([key]), (ring) => ring.for('')],
  ['a purpose', () => keyring([key]).for(''), (tokens) => tokens.sign('', HOUR)],
  ['chunks()', () => chunks(key), (stream) => stream.tag(0, '', true)],
  ['an opened file', async () => openSigned(key, await signedBlob()), (file) => drain(file.read())],
])('Symbol.dispose destroys %s', async (_, create, use) => {
  const value = await create();
  await use(value);
  expect(value[DISPOSE]).toBe(value.destroy);
  value[DISPOSE]();
  expect((await failureOf(() => use(value))).code).toBe('ERR_BRWHASH_DESTROYED');
});
