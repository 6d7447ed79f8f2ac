// Finds the addon's file and opens it. Nothing is imported from Node, so the same file runs in a browser
// and bundles without configuration.
import { runningFolder } from '#folder';
import { isGranted } from './permission.js';

/** A file beside each build that may open the addon. No bundler copies it. */
export const MARKER = 'brwhash.txt';

/**
 * The folder of the running file, if that file is still inside this package. In a bundle it is the app's
 * folder. Anyone may own the folders above that one, so no addon is ever loaded from them.
 */
export function ownDirectory(host: NodeJS.Process): string | undefined {
  const directory = runningFolder();
  const path = directory?.replaceAll('\\', '/') ?? '';
  if (!/\/dist\/(esm|cjs)$/.test(path)) return undefined;
  if (/\/node_modules\/brwhash\/dist\/...$/.test(path)) return directory;
  // A clone, a link or an alias has a folder of another name.
  const marker = `${directory}/${MARKER}`;
  if (!isGranted({ name: 'read', path: marker })) throw new Error('Deno needs --allow-read here');
  return host.getBuiltinModule?.('node:fs').existsSync(marker) ? directory : undefined;
}

/** Windows opens a path of over 260 characters only with this prefix, and then accepts no `..` or `/`. */
function namespaced(path: string): string {
  const plain = path.replaceAll('/', '\\');
  if (/^\\\\[?.]\\/.test(plain)) return plain;
  return `\\\\?\\${plain.startsWith('\\\\') ? `UNC${plain.slice(1)}` : plain}`;
}

/** Node has no quick way to name its C library, so on Linux both builds are tried. */
export function openAddon(host: NodeJS.Process, directory: string): object {
  const home = directory.slice(0, -'/dist/esm'.length);
  const stem = `${home}/prebuilds/${host.platform}-${host.arch}`;
  const module = { exports: {} };
  const errors = [];
  for (const library of host.platform === 'linux' ? ['', '-musl'] : ['']) {
    try {
      const path = `${stem}${library}.node`;
      if (!isGranted({ name: 'ffi', path })) throw new Error('Deno needs --allow-ffi');
      host.dlopen(module, host.platform === 'win32' ? namespaced(path) : path);
      return module.exports;
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors[0];
}
