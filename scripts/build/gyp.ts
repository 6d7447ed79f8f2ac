// Reads the addon's translation units from binding.gyp, so that the cross build has no list of its
// own. It knows the part of GYP that the file uses: list variables, conditions and dependencies.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { root } from '../shell.js';

interface Section {
  readonly target_name?: string;
  readonly sources?: readonly string[];
  readonly cflags?: readonly string[];
  readonly defines?: readonly string[];
  readonly include_dirs?: readonly string[];
  readonly dependencies?: readonly string[];
  readonly targets?: readonly Section[];
  readonly conditions?: readonly (readonly [test: string, yes: Section, no?: Section])[];
}

interface Project extends Section {
  readonly variables: Readonly<Record<string, readonly string[]>>;
  readonly target_defaults: Section;
}

export interface Unit {
  readonly source: string;
  /** Paths in them start from a folder directly below the project's root, as under node-gyp. */
  readonly flags: readonly string[];
}

/** `system` is GYP's `OS`, such as `linux`. The units are those of `top` and of its dependencies. */
export function unitsFor(system: string, arch: string, top = 'brwhash'): Unit[] {
  // Without its comments, the file is a JavaScript expression too.
  const text = readFileSync(join(root, 'binding.gyp'), 'utf8').replace(/^\s*#.*/gm, '');
  const project: Project = runInNewContext(`(${text})`);

  const holds = (test: string): boolean =>
    runInNewContext(test.replaceAll(' and ', ' && ').replaceAll(' or ', ' || '), {
      OS: system,
      target_arch: arch,
      brwhash_checks: 0,
    });
  const withBranches = (section: Section): Section[] => [
    section,
    ...(section.conditions ?? []).flatMap(([test, yes, no = {}]) =>
      withBranches(holds(test) ? yes : no),
    ),
  ];
  const expand = (item: string): readonly string[] => {
    const name = /^<@\((\w+)\)$/.exec(item)?.[1];
    return name === undefined ? [item] : project.variables[name].flatMap(expand);
  };
  const targets = withBranches(project).flatMap((section) => section.targets ?? []);

  const units: Unit[] = [];
  const names = new Set([top]);
  for (const name of names) {
    const target = targets.find((each) => each.target_name === name);
    if (target === undefined) throw new Error(`binding.gyp has no target ${name} for ${arch}`);
    const sections = [project.target_defaults, target].flatMap(withBranches);
    const list = (key: Exclude<keyof Section, 'target_name' | 'targets' | 'conditions'>) =>
      sections.flatMap((section) => section[key] ?? []).flatMap(expand);

    const flags = [
      ...list('cflags'),
      ...list('defines').map((macro) => `-D${macro}`),
      ...list('include_dirs').map((folder) => `-I../${folder}`),
    ];
    units.push(...list('sources').map((source) => ({ source, flags })));
    for (const dependency of list('dependencies')) names.add(dependency);
  }
  return units;
}
