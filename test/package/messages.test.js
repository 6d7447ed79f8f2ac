// Each runtime has its own Node-API, through which the addon reads strings and buffers.
import { expect, test } from 'vitest';
import { execute, quietRuntimes, temporaryFolder } from '../support/process.js';
import { provided } from '../support/provided.js';

test.for([
  ['node', []],
  ['bun', ['run', '--no-install']],
  ['deno', ['run', '--cached-only', '--no-lock', '--allow-read', '--allow-ffi']],
])('in %s, every kind of message stands for its bytes', ([name, args], { skip }) => {
  const program = name === 'node' ? process.execPath : provided(name, skip);
  const { stdout, stderr } = execute(program, [...args, 'test/support/message-probe.js'], {
    env: quietRuntimes(temporaryFolder()),
  });
  expect(stderr).toBe('');
  expect(JSON.parse(stdout)).toEqual({ backend: expect.stringMatching(/^native/), wrong: [] });
});
