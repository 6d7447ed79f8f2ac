import { createHmac, randomBytes } from 'node:crypto';
import { backend, mac } from 'brwhash';
import sodiumNative from 'sodium-native';
import { type Comparison, type Contender, KIB, key, nodeHmac, rows } from './comparison.js';

const { name } = backend();
const prepared = mac.withKey(key);
const tag = Buffer.alloc(mac.outputLength);

const macInto: Contender = {
  label: `${name} mac, prepared, into an array`,
  run: (message) => prepared(message, tag),
};
const sodiumInto: Contender = {
  label: 'sodium-native, into an array',
  run: (message) => sodiumNative.crypto_onetimeauth(tag, message, key),
};

const text = randomBytes(50).toString('hex');
const asHex: Comparison = {
  ours: { label: `${name} mac, string to hex`, run: () => mac(key, text, 'hex') },
  peer: {
    label: 'createHmac, string to hex',
    run: () => createHmac('sha256', key).update(text).digest('hex'),
  },
  size: text.length,
  target: 4,
};

const messages = Array.from({ length: 1000 }, () => randomBytes(64));
const tags = Buffer.alloc(messages.length * mac.outputLength);

function batchAgainstLoop(form: string, batch: () => unknown, loop: () => void): Comparison {
  return {
    ours: { label: `${name} mac.batch, ${form}`, run: batch },
    peer: { label: 'our loop into an array', run: loop },
    size: messages[0].length,
    count: messages.length,
    target: 2,
  };
}

export const comparisons: Comparison[] = [
  ...rows(macInto, nodeHmac('sha256'), [64, 12], [KIB, 8], [16 * KIB, 5]),
  ...rows(macInto, sodiumInto, [64, 1], [KIB, 1.4], [16 * KIB, 2.5]),
  asHex,
  batchAgainstLoop(
    'raw key',
    () => mac.batch(key, messages, tags),
    () => {
      for (const message of messages) mac(key, message, tag);
    },
  ),
  batchAgainstLoop(
    'prepared key',
    () => prepared.batch(messages, tags),
    () => {
      for (const message of messages) prepared(message, tag);
    },
  ),
];
