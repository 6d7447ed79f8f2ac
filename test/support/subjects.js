import { backends } from 'brwhash/backends';
import { references } from '../reference/index.js';
import { hex, pattern } from './bytes.js';

/** Every algorithm on every back end that can run, with a key and the reference under that key. */
export const subjects = backends.flatMap((backend) =>
  Object.values(backend.algorithms).map((algorithm) => {
    const key = pattern('lcg', algorithm.keyLength);
    return {
      title: `${algorithm.name} on ${backend.name}`,
      algorithm,
      key,
      expected: (message) => hex(references[algorithm.name](key, message)),
    };
  }),
);

/** Each way from a key and a message to a digest in hex. */
export const routes = {
  'one call': (algorithm, key, message) => algorithm(key, message, 'hex'),
  hasher: (algorithm, key, message) => algorithm.create(key).update(message).digest('hex'),
  'prepared key': (algorithm, key, message) => algorithm.withKey(key)(message, 'hex'),
  'prepared hasher': (algorithm, key, message) =>
    algorithm.withKey(key).create().update(message).digest('hex'),
};
