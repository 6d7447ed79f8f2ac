// Why a listed file may seem to be missing.
import { entryNamed } from './files.js';
import { containsNextLine } from './list-format.js';
import { fromUnicode, isAscii, toBytes } from './output.js';

/** Whether this missing name exists in another Unicode form, as `é` differs in NFC and NFD. */
export function hasUnicodeVariant(name: string): boolean {
  if (isAscii(name)) return false;
  let path = '';
  // Each folder may be in a different form.
  for (const part of name.split(/(?=\/)/)) {
    const text = toBytes(part).toString();
    const forms = [part, fromUnicode(text.normalize('NFC')), fromUnicode(text.normalize('NFD'))];
    const found = forms.find((form) => entryNamed(path + form));
    if (found === undefined) return false;
    path += found;
  }
  return path !== name;
}

/** As in coreutils, spaces at the end of a list's line are part of the name, and so is a CR within it. */
export function hintFor(name: string): string {
  if (containsNextLine(name)) return ' (the name holds a CR: does the list mix its line ends?)';
  if (/[ \t]$/.test(name)) return ' (the name ends in white space)';
  return hasUnicodeVariant(name)
    ? ' (a file has this name in another Unicode form, NFC or NFD, as after a copy to or from macOS: rename it)'
    : '';
}
