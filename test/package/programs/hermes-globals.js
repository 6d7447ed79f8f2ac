// What React Native has, and the Hermes of npm has not.
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

const bitsOf = (values, width) =>
  values.map((value) => value.toString(2).padStart(width, '0')).join('');

globalThis.btoa = (binary) =>
  (
    bitsOf(
      [...binary].map((byte) => byte.charCodeAt(0)),
      8,
    ).match(/.{1,6}/g) ?? []
  )
    .map((bits) => DIGITS[Number.parseInt(bits.padEnd(6, '0'), 2)])
    .join('');

globalThis.atob = (digits) =>
  (
    bitsOf(
      [...digits.replace(/=/g, '')].map((digit) => DIGITS.indexOf(digit)),
      6,
    ).match(/.{8}/g) ?? []
  )
    .map((bits) => String.fromCharCode(Number.parseInt(bits, 2)))
    .join('');

globalThis.performance = { now: Date.now };

Promise.allSettled = (all) => Promise.all(all.map((each) => Promise.resolve(each).catch(() => {})));
