// Looks in a built addon for what would keep it from loading on a user's machine.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from '../shell.js';
import { GLIBC } from '../tools/table.js';
import { isSignedAdHoc } from './signature.js';
import { type System, usesMusl } from './systems.js';

const EXPORTS = ['napi_register_module_v1', 'node_api_module_get_api_version_v1'];

/** What an addon may take from the C library. A new name must exist on all the systems. */
const FROM_LIBC = [
  ...['abort', 'free', 'malloc', 'strcmp', 'strlen'],
  ...['bcmp', 'bzero', 'memchr', 'memcmp', 'memcpy', 'memmove', 'memset'],
  ...['clock_gettime', 'pthread_create', 'pthread_join'],
  ...['pthread_attr_destroy', 'pthread_attr_init', 'pthread_attr_setstacksize'],
];

/** Each system's own ways to ask about its CPUs, and on Linux to read files. */
const ON_LINUX = [
  ...['close', 'getauxval', 'open', 'read', 'sched_getaffinity'],
  ...['__fxstat', 'fstat', 'fstatfs', 'getenv', 'getrandom', 'syscall'],
  ...['__xstat', 'stat', 'pread'],
];
const ON_MAC = ['getentropy', 'sysconf', 'sysctlbyname'];

/** Runs `llvm-TOOL`. These read ELF, Mach-O and PE files alike. */
type Llvm = (tool: 'nm' | 'objdump' | 'readobj', ...args: string[]) => string;

/** A fault's description, or false. */
type Finding = string | false;

const captures = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), (match) => match[1]);

const lines = (text: string): string[] => text.split('\n').filter(Boolean);

function unless(allowed: (name: string) => boolean, verb: string, names: string[]): Finding {
  const others = names.filter((name) => !allowed(name));
  return others.length > 0 && `${verb} ${others.join(', ')}`;
}

const ofImports = (names: string[], extra: readonly string[]): Finding =>
  unless(
    (name) => name.startsWith('napi_') || [...FROM_LIBC, ...extra].includes(name),
    'leaves undefined',
    names,
  );

const ofExports = (names: string[]): Finding =>
  `${names.sort()}` !== `${EXPORTS}` && `exports [${names}] in place of [${EXPORTS}]`;

function ofElf(path: string, system: System, llvm: Llvm): Finding[] {
  const headers = llvm('objdump', '--private-headers', '--section-headers', path);
  const symbols = (kind: string): string[] =>
    lines(llvm('nm', '--dynamic', '--just-symbol-name', kind, path)).map(
      (name) => name.split('@')[0],
    );
  // Before 2.34, glibc has its threads in a library of their own.
  const [libraries, own] = usesMusl(system)
    ? [['libc.so'], []]
    : [['libc.so.6', 'libpthread.so.0'], ['gnu_get_libc_version']];
  const isOld = (version: string): boolean =>
    version.localeCompare(`GLIBC_${GLIBC}`, 'en', { numeric: true }) <= 0;
  return [
    unless((name) => libraries.includes(name), 'needs', captures(headers, /NEEDED +(\S+)/g)),
    unless(isOld, 'needs', captures(headers, /\b(GLIBC_\S+)/g)),
    ofImports(symbols('--undefined-only'), [...ON_LINUX, ...own]),
    ofExports(symbols('--defined-only')),
    !/STACK off.*\n.*flags rw-/.test(headers) && 'has an executable stack',
    /\.symtab|\.debug_/.test(headers) && 'is not stripped',
  ];
}

function ofMachO(path: string, system: System, llvm: Llvm): Finding[] {
  const headers = llvm('objdump', '--macho', '--private-headers', path);
  const symbols = (...kinds: string[]): string[] =>
    lines(llvm('nm', '--just-symbol-name', ...kinds, path)).map((name) => name.replace(/^_+/, ''));
  const linkersOwn = ['dso_handle', 'mh_dylib_header'];
  const libraries = captures(headers, /LC_LOAD_\w*DYLIB\n.*\n +name (\S+)/g);
  const [signature] = captures(headers, /LC_CODE_SIGNATURE\n.*\n +dataoff (\d+)/g);
  const signed = signature !== undefined && isSignedAdHoc(readFileSync(path), Number(signature));
  return [
    unless((name) => name === '/usr/lib/libSystem.B.dylib', 'needs', libraries),
    ofImports(symbols('--undefined-only'), [...ON_MAC, 'dyld_stub_binder']),
    ofExports(
      symbols('--defined-only', '--extern-only').filter((name) => !linkersOwn.includes(name)),
    ),
    headers.includes('ALLOW_STACK_EXECUTION') && 'has an executable stack',
    // The linker names its own thunks in any case.
    /non-external (?!.*__thunk$)/m.test(llvm('nm', '-m', path)) && 'is not stripped',
    system.arch === 'arm64' && !signed && 'has no valid ad-hoc signature',
  ];
}

/** Here the linker itself refuses an undefined symbol. */
function ofPe(path: string, _: System, llvm: Llvm): Finding[] {
  const headers = llvm('readobj', '--file-headers', '--coff-imports', '--coff-exports', path);
  const isWindows = (name: string): boolean => /^(KERNEL32|api-ms-win-crt-.*)\.dll$/.test(name);
  return [
    unless(isWindows, 'needs', captures(headers, /Import \{\n +Name: (\S+)/g)),
    ofExports(captures(headers, /Export \{\n.*\n +Name: (\S+)/g)),
    !headers.includes('NX_COMPAT') && 'has an executable stack',
    !headers.includes('SymbolCount: 0\n') && 'is not stripped',
  ];
}

/** Each fault continues the sentence "The addon…". */
export function faultsOf(path: string, system: System, llvmFolder: string): string[] {
  const llvm: Llvm = (tool, ...args) => run(join(llvmFolder, `llvm-${tool}`), args);
  const findings = { linux: ofElf, mac: ofMachO, win: ofPe }[system.os](path, system, llvm);
  findings.push(readFileSync(path).includes(`${root}/`) && "holds the project's path");
  return findings.filter((finding) => finding !== false);
}
