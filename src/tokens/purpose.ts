// Tokens and signed URLs under the keys of one purpose. docs/algorithms.md defines them:
//
//   token        = base64url(value) "." E "." base64url(macFields(K, [value, E, …bind]))
//   sealed token = E "." the payload that ./sealed.ts defines
//
// E is the expiry in decimal Unix seconds, or empty for never. Sealed tokens have their own keys.
// ./url/format.ts defines a signed URL.

import { type Field, readText, wrongType } from '../arguments.js';
import { DISPOSE } from '../dispose.js';
import { base64urlToText, textToBase64url } from '../encoding/base64url.js';
import { argumentError, destroyedError } from '../errors.js';
import type { PreparedFieldsMac, PreparedSealingCipher } from '../index.js';
import { readSignOptions, readVerifyOptions, readVerifyUrlOptions } from './arguments.js';
import { openValue, sealValue } from './sealed.js';
import type { Purpose, Verified } from './types.js';
import { LABELS } from './url/format.js';
import { checkParser } from './url/parse.js';
import { readRequest } from './url/request.js';
import { signedLink } from './url/sign.js';
import { readLink } from './url/verify.js';

/** The most characters that a token or a URL may have. */
const MAX_LENGTH = 2 ** 16;

const EXPIRY = /^(?:0|[1-9]\d{0,14}|)$/;

/** Parses E "." rest. Returns undefined if the text is malformed or has expired. */
function parseUnexpired(
  text: string,
  now: number,
): { expiry: string; expiresAt: number; rest: string } | undefined {
  const dot = text.indexOf('.');
  const expiry = text.slice(0, dot);
  if (dot < 0 || !EXPIRY.test(expiry)) return undefined;
  const expiresAt = expiry === '' ? Infinity : Number(expiry);
  return now < expiresAt ? { expiry, expiresAt, rest: text.slice(dot + 1) } : undefined;
}

function checkLength(caller: string, argument: string, text: string): string {
  if (text.length <= MAX_LENGTH) return text;
  const problem = `is too long: the result may have at most ${MAX_LENGTH} characters`;
  throw argumentError(RangeError, caller, argument, problem);
}

const isShortText = (value: unknown): value is string =>
  typeof value === 'string' && value.length <= MAX_LENGTH;

const fieldsOf = (covered: string, expiry: string, bind: readonly Field[]): Field[] =>
  bind.length === 0 ? [covered, expiry] : [covered, expiry, ...bind];

/** Each list has one key for each secret. */
export function createPurpose(
  keys: readonly PreparedFieldsMac[],
  ciphers: readonly PreparedSealingCipher[],
): Purpose {
  let isDestroyed = false;

  function checkNotDestroyed(caller: string): void {
    if (isDestroyed) throw destroyedError(caller, "the purpose's keys have been destroyed");
  }

  function destroy(): void {
    isDestroyed = true;
    for (const key of [...keys, ...ciphers]) key.destroy();
  }

  /** Returns E "." tag. */
  function signature(
    covered: string,
    label: string,
    { expiry, bind }: ReturnType<typeof readSignOptions>,
  ): string {
    return `${expiry}.${keys[0](fieldsOf(covered, label + expiry, bind), 'base64url')}`;
  }

  function verifySignature(
    value: string,
    covered: string,
    label: string,
    given: string,
    { now, bind }: ReturnType<typeof readVerifyOptions>,
  ): Verified | null {
    const found = parseUnexpired(given, now);
    if (found === undefined) return null;
    const { expiry, expiresAt, rest: tag } = found;
    const fields = fieldsOf(covered, label + expiry, bind);
    for (let i = 0; i < keys.length; i++) {
      if (keys[i].verify(fields, tag, 'base64url')) return { value, expiresAt, stale: i > 0 };
    }
    return null;
  }

  return Object.freeze({
    sign(value: unknown, options: unknown) {
      checkNotDestroyed('sign');
      const text = checkLength('sign', 'value', readText('sign', 'value', value));
      const token = `${textToBase64url(text)}.${signature(text, '', readSignOptions('sign', options))}`;
      return checkLength('sign', 'value', token);
    },

    verify(token: unknown, options: unknown) {
      checkNotDestroyed('verify');
      const checked = readVerifyOptions('verify', options);
      if (!isShortText(token)) return null;
      const dot = token.indexOf('.');
      const value = dot < 0 ? undefined : base64urlToText(token.slice(0, dot));
      return value === undefined
        ? null
        : verifySignature(value, value, '', token.slice(dot + 1), checked);
    },

    seal(value: unknown, options: unknown) {
      checkNotDestroyed('seal');
      const text = checkLength('seal', 'value', readText('seal', 'value', value));
      const { expiry, bind } = readSignOptions('seal', options);
      return checkLength(
        'seal',
        'value',
        `${expiry}.${sealValue(ciphers[0], text, [expiry, ...bind])}`,
      );
    },

    open(token: unknown, options: unknown) {
      checkNotDestroyed('open');
      const { now, bind } = readVerifyOptions('open', options);
      const found = isShortText(token) ? parseUnexpired(token, now) : undefined;
      if (found === undefined) return null;
      const opened = openValue(ciphers, found.rest, [found.expiry, ...bind]);
      return opened
        ? { value: opened.value, expiresAt: found.expiresAt, stale: opened.stale }
        : null;
    },

    signUrl(given: unknown, options: unknown) {
      checkNotDestroyed('signUrl');
      // Not `instanceof`, because a `URL` may come from another realm.
      const href: unknown = typeof given === 'string' ? given : (given as URL | undefined)?.href;
      if (typeof href !== 'string') throw wrongType('signUrl', 'url', 'a string or a URL', given);
      checkParser('signUrl');
      const text = checkLength('signUrl', 'url', readText('signUrl', 'url', href));
      const checked = readSignOptions('signUrl', options);
      const link = signedLink(text, (form) => signature(form, LABELS[2], checked));
      return checkLength('signUrl', 'url', link);
    },

    verifyUrl(given: unknown, options: unknown) {
      checkNotDestroyed('verifyUrl');
      const checked = readVerifyUrlOptions('verifyUrl', options);
      checkParser('verifyUrl');
      const request = readRequest(given);
      const link = isShortText(request.url) && readLink(request, checked.host, checked.ignore);
      if (!link) return null;
      for (const { form, value } of link.candidates) {
        const found = verifySignature(value, form, link.label, link.signature, checked);
        if (found) return found;
      }
      return null;
    },

    destroy,
    [DISPOSE]: destroy,
  });
}
