// The page creates all its elements here. Strings become text, never markup.
import { type Kinded, meaningOf } from '../suite/kinds.js';
import type { Line } from '../suite/results.js';

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const byId = <T extends HTMLElement = HTMLElement>(id: string): T =>
  document.getElementById(id) as T;

export const note = (text: string): HTMLElement => element('p', { className: 'note' }, text);

/** Cuts the middle out of a long text, since file names tend to differ at the end. */
export const shortened = (text: string): string =>
  text.length > 48 ? `${text.slice(0, 28)}…${text.slice(-16)}` : text;

/**
 * A select cannot wrap its text. A narrow page therefore shows the chosen text in the element
 * around it, and lays the select invisibly on top.
 */
export function setOptions(id: string, options: readonly HTMLElement[], value: string): void {
  const select = byId<HTMLSelectElement>(id);
  select.replaceChildren(...options);
  select.value = value;
  (select.parentElement as HTMLElement).dataset.text = select.selectedOptions[0]?.text;
}

export function tickBox(checked: boolean, onChange: (isOn: boolean) => void): HTMLElement {
  const box = element('input', { type: 'checkbox', autocomplete: 'off', checked });
  box.onchange = () => onChange(box.checked);
  return box;
}

const isPlainMac = ({ kind, needsNonce }: Kinded): boolean => kind === 'mac' && !needsNonce;

export function kindBadge(kinded: Kinded): HTMLElement {
  const { label, use } = meaningOf(kinded);
  return element(
    'span',
    { className: isPlainMac(kinded) ? 'kind safe' : 'kind', title: use },
    label,
  );
}

/**
 * Whether the line is anything but a plain MAC. A task's line has the kind `mac` even for a cipher
 * or a baseline.
 */
export const isNotable = (line: Line): boolean =>
  line.task === undefined ? !isPlainMac(line) : line.kind !== 'mac';

export const badgesOf = (line: Line): HTMLElement[] =>
  line.task === undefined || isNotable(line) ? [kindBadge(line)] : [];

/** Lets a button open a file input. The same file may be chosen twice. */
export function onFiles(button: string, input: string, take: (files: File[]) => void): void {
  const chooser = byId<HTMLInputElement>(input);
  byId(button).onclick = () => chooser.click();
  chooser.onchange = () => {
    const files = Array.from(chooser.files ?? []);
    chooser.value = '';
    if (files.length > 0) take(files);
  };
}
