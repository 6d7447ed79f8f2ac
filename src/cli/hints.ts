// Why a listed file may seem to be missing.
import { entryNamed } from './files.js';
import { holdsLine } from './list-format.js';
import { fromUnicode, isAscii, toBytes } from './output.js';

/** Whether a file's name looks the same as this one, which is not there, as `é` does in NFC and NFD. */
export function hasUnicodeTwin(name: string): boolean {
  if (isAscii(name)) return false;
  let path = '';
  // Each folder may have a form of its own.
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
  if (holdsLine(name)) return ' (the name holds a CR: does the list mix its line ends?)';
  if (/[ \t]$/.test(name)) return ' (the name ends in white space)';
  return hasUnicodeTwin(name)
    ? ' (a file has this name in another Unicode form, NFC or NFD, as after a copy to or from macOS: rename it)'
    : '';
}
