// The only way that the page makes elements. Strings become text, never markup.
import type { Kind } from 'brwhash';
import { KINDS } from '../suite/kinds.js';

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

export function kindBadge(kind: Kind): HTMLElement {
  const badge = element('span', { className: 'kind', title: KINDS[kind].use }, KINDS[kind].label);
  badge.dataset.kind = kind;
  return badge;
}

export function explainKind(target: HTMLElement, kind: Kind): void {
  target.replaceChildren(kindBadge(kind), ` ${KINDS[kind].use}`);
}

/** Lists functions by their kinds, and keeps the choice if it is still there. */
export function offerFunctions(select: HTMLSelectElement, kinds: ReadonlyMap<string, Kind>): void {
  const { value } = select;
  const groups = Object.entries(KINDS).flatMap(([kind, { label }]) => {
    const names = [...kinds.keys()].filter((name) => kinds.get(name) === kind);
    const options = names.map((name) => new Option(name, name));
    return names.length > 0 ? element('optgroup', { label }, ...options) : [];
  });
  select.replaceChildren(...groups);
  if (kinds.has(value)) select.value = value;
}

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
