// Tokens and signed URLs under the keys of one purpose. docs/algorithms.md defines them:
//
//   token        = base64url(value) "." E "." base64url(macFields(K, [value, E, …bind]))
//   sealed token = E "." what ./sealed.ts gives
//
// Sealed tokens have keys of their own. ./url/format.ts has the form of a signed URL.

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
import { received } from './url/request.js';
import { signedLink } from './url/sign.js';
import { readLink } from './url/verify.js';

/** In characters, of a token or a URL. */
const LONGEST = 2 ** 16;

const EXPIRY = /^(?:0|[1-9]\d{0,14}|)$/;

/** Reads E "." rest. Undefined if it is malformed, or E has come. */
function unexpired(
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
  if (text.length <= LONGEST) return text;
  const problem = `is too long, for the result may have at most ${LONGEST} characters`;
  throw argumentError(RangeError, caller, argument, problem);
}

const isShortText = (value: unknown): value is string =>
  typeof value === 'string' && value.length <= LONGEST;

const fieldsOf = (covered: string, expiry: string, bind: readonly Field[]): Field[] =>
  bind.length === 0 ? [covered, expiry] : [covered, expiry, ...bind];

/** Each list has one key for each secret. */
export function purposeOf(
  keys: readonly PreparedFieldsMac[],
  sealers: readonly PreparedSealingCipher[],
): Purpose {
  let isDestroyed = false;

  function checkLive(caller: string): void {
    if (isDestroyed) throw destroyedError(caller, "the purpose's keys have been destroyed");
  }

  function destroy(): void {
    isDestroyed = true;
    for (const key of [...keys, ...sealers]) key.destroy();
  }

  /** Gives E "." tag. */
  function signature(
    covered: string,
    label: string,
    { expiry, bind }: ReturnType<typeof readSignOptions>,
  ): string {
    return `${expiry}.${keys[0](fieldsOf(covered, label + expiry, bind), 'base64url')}`;
  }

  function verdict(
    value: string,
    covered: string,
    label: string,
    given: string,
    { now, bind }: ReturnType<typeof readVerifyOptions>,
  ): Verified | null {
    const found = unexpired(given, now);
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
      checkLive('sign');
      const text = checkLength('sign', 'value', readText('sign', 'value', value));
      const token = `${textToBase64url(text)}.${signature(text, '', readSignOptions('sign', options))}`;
      return checkLength('sign', 'value', token);
    },

    verify(token: unknown, options: unknown) {
      checkLive('verify');
      const checked = readVerifyOptions('verify', options);
      if (!isShortText(token)) return null;
      const dot = token.indexOf('.');
      const value = dot < 0 ? undefined : base64urlToText(token.slice(0, dot));
      return value === undefined ? null : verdict(value, value, '', token.slice(dot + 1), checked);
    },

    seal(value: unknown, options: unknown) {
      checkLive('seal');
      const text = checkLength('seal', 'value', readText('seal', 'value', value));
      const { expiry, bind } = readSignOptions('seal', options);
      return checkLength(
        'seal',
        'value',
        `${expiry}.${sealValue(sealers[0], text, [expiry, ...bind])}`,
      );
    },

    open(token: unknown, options: unknown) {
      checkLive('open');
      const { now, bind } = readVerifyOptions('open', options);
      const found = isShortText(token) ? unexpired(token, now) : undefined;
      if (found === undefined) return null;
      const opened = openValue(sealers, found.rest, [found.expiry, ...bind]);
      return opened
        ? { value: opened.value, expiresAt: found.expiresAt, stale: opened.stale }
        : null;
    },

    signUrl(given: unknown, options: unknown) {
      checkLive('signUrl');
      // A `URL` may be of any realm.
      const href: unknown = typeof given === 'string' ? given : (given as URL | undefined)?.href;
      if (typeof href !== 'string') throw wrongType('signUrl', 'url', 'a string or a URL', given);
      checkParser('signUrl');
      const text = checkLength('signUrl', 'url', readText('signUrl', 'url', href));
      const checked = readSignOptions('signUrl', options);
      const link = signedLink(text, (form) => signature(form, LABELS[2], checked));
      return checkLength('signUrl', 'url', link);
    },

    verifyUrl(given: unknown, options: unknown) {
      checkLive('verifyUrl');
      const checked = readVerifyUrlOptions('verifyUrl', options);
      checkParser('verifyUrl');
      const request = received(given);
      const link = isShortText(request.url) && readLink(request, checked.host, checked.ignore);
      if (!link) return null;
      for (const { form, value } of link.candidates) {
        const found = verdict(value, form, link.label, link.signature, checked);
        if (found) return found;
      }
      return null;
    },

    destroy,
    [DISPOSE]: destroy,
  });
}
