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
}
