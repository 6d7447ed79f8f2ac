// The contract asks nothing of a back end that plain JavaScript cannot do.
import { mac } from 'brwhash';
import { expect, test } from 'vitest';
import { declare, keyed } from '../../../src/api/declare.ts';
import { viewOf } from '../../../src/encoding/bytes.ts';
import { deliver, matches } from '../../../src/encoding/digest.ts';
import { checkText, readBytes } from '../../../src/message.ts';
import { references } from '../../reference/index.js';
import { pattern, utf8 } from '../../support/bytes.js';
import { routesOf } from '../../support/subjects.js';

/** For `mac`, on the reference. It wipes nothing. A state is the key, and then all of the message so far. */
function plainDriver(declaration) {
  const { name, keyLength, outputLength } = declaration;
  const bytesOf = (data) => {
    if (typeof data !== 'string') return viewOf(readBytes(declaration, data));
    checkText(declaration, data);
    return utf8(data);
  };
  const digestOf = (key, message) => references[name](key.bytes ?? key, bytesOf(message));
  return {
    hash: (key, _, message, output) => deliver(digestOf(key, message), output),
    verify: (key, _, message, tag, encoding) => matches(digestOf(key, message), tag, encoding),
    batch(key, messages, digests, at) {
      for (const [i, each] of messages.entries()) {
        digests.set(digestOf(key, each), at + i * outputLength);
      }
    },
    prepare: (key) => ({ bytes: Uint8Array.from(key) }),
    start: (key) => ({ bytes: Uint8Array.from(key.bytes ?? key) }),
    update(state, data) {
      state.bytes = Uint8Array.of(...state.bytes, ...bytesOf(data));
    },
    finish: ({ bytes }) => digestOf(bytes.subarray(0, keyLength), bytes.subarray(keyLength)),
  };
}

const plain = declare({ ...mac, name: 'mac' }, keyed, { load: plainDriver });
const key = pattern('lcg', 32);

test.each(Object.entries(routesOf(mac, '')))('%s gives the same tag on it', (_, route) => {
  for (const message of ['', 'é😀', pattern('lcg', 300), new DataView(key.buffer, 3)]) {
    expect(route(plain, key, message)).toBe(mac(key, message, 'hex'));
  }
});

test('it verifies, hashes a source and refuses as the others do', async () => {
  const tag = await plain.async(key, new Blob(['hel', 'lo']));
  expect(['hello', 'hullo', '\ud800'].map((text) => plain.verify(key, text, tag))).toEqual([
    true,
    false,
    false,
  ]);
  expect(() => plain.batch(key, ['', 7])).toThrow('mac: messages[1] must be a string');
});
