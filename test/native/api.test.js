import { expect, test } from 'vitest';
import { execute } from '../support/process.js';
import { provided } from '../support/provided.js';

test('a program in C uses the library through its header', () => {
  expect(execute(provided('api_test'), []).stdout).toMatch(/^[1-9]\d* expectations hold\n$/);
});
