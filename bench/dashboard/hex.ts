// Reads the hex that is pasted into "Try it", or says what is wrong with it.

/**
 * Accepts hex as people paste it: in either case, in groups, on several lines, with colons, in
 * quotes, or after `0x` or a webhook's `sha256=`.
 */
export const digitsOf = (text: string): string =>
  text
    .replace(/[\s:\p{Cf}]/gu, '')
    .replace(/^(["'`])(.*)\1[,;]?$/, '$2')
    .replace(/^(0x|sha\d+=)/i, '')
    .toLowerCase();

/**
 * Ends a sentence such as "mac needs", or is empty if the text is valid. Without `bytes`, any whole
 * number of bytes is valid.
 */
export function hexFault(what: 'key' | 'tag', text: string, bytes?: number): string {
  const digits = digitsOf(text);
  const needs = `${bytes === undefined ? 'pairs of' : 2 * bytes} hex digits`;
  const stray = digits.search(/[^\da-f]/);
  if (stray >= 0) {
    const where = `Character ${stray + 1} of this ${what} is not one.`;
    const hint = isBase64(text.trim(), bytes) ? ' It looks like base64.' : '';
    return `${needs}, which are 0 to 9 and a to f. ${where}${hint}`;
  }
  const fits =
    bytes === undefined ? digits !== '' && digits.length % 2 === 0 : digits.length === 2 * bytes;
  return fits ? '' : `${needs}, and this ${what} has ${digits.length}.`;
}

const isBase64 = (text: string, bytes = 0): boolean =>
  /^([\w+/-]+)={0,2}$/.exec(text)?.[1].length === Math.ceil((4 * bytes) / 3);
