// An exception that the package catches itself changes no result, but costs as much as fifty calls.
import { Session } from 'node:inspector';
import { expect, test } from 'vitest';
import { pattern } from '../../support/bytes.js';
import { keyed, subjects } from '../../support/subjects.js';

function exceptionsIn(action) {
  const session = new Session();
  let count = 0;
  session.connect();
  session.on('Debugger.paused', () => count++);
  session.post('Debugger.enable');
  session.post('Debugger.setPauseOnExceptions', { state: 'all' });
  try {
    action();
  } finally {
    session.disconnect();
  }
  return count;
}

test('the debugger sees an exception that is caught', () => {
  expect(exceptionsIn(() => expect(() => JSON.parse('')).toThrow())).toBe(1);
});

const bytes = pattern('lcg', 64);
const MESSAGES = [bytes, bytes.slice().buffer, new DataView(bytes.buffer), new Uint8Array(0), 'é'];

test.each([...new Set(subjects.map(({ backend }) => backend))])(
  'a good call throws nothing inside on %s',
  (name) => {
    const calls = subjects
      .filter(({ backend }) => backend === name)
      .flatMap(({ algorithm, key }) =>
        [(...rest) => algorithm(key, ...rest), keyed(algorithm, key)].flatMap((call) =>
          [undefined, 'hex', 'base64', new Uint8Array(algorithm.outputLength)].flatMap((output) =>
            MESSAGES.map((message) => () => call(message, output)),
          ),
        ),
      );
    const runAll = () => calls.map((call) => call());
    // The first call loads the driver.
    runAll();
    expect(exceptionsIn(runAll)).toBe(0);
  },
);
