import { expect } from 'vitest';

export function errorOf(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  return expect.unreachable('nothing was thrown');
}

export function refuses(action, Type, text) {
  const error = errorOf(action);
  expect(error).toBeInstanceOf(Type);
  expect(error.message).toContain(text);
  expect(error.code).toMatch(/^ERR_BRWHASH_/);
}

/** Tries the action at each depth of the stack from the deepest up, until it succeeds. */
export function atTheBottom(action, ...padding) {
  try {
    return atTheBottom(action);
  } catch {
    return action(...padding);
  }
}
