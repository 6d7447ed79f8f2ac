// Finds a Firefox for the tests, or puts one in .tools.
import { probe } from '../shell.js';
import { debianPackages, isDebian, launcher } from './debian.js';

const NAMES = ['firefox', 'firefox-esr', '/Applications/Firefox.app/Contents/MacOS/firefox'];

/** The browser's command, or undefined if none can be had. FIREFOX overrides the search. */
export function firefox(): string | undefined {
  const installed = process.env.FIREFOX || NAMES.find((name) => probe(name, ['--version']));
  if (installed || !isDebian()) return installed;
  return launcher(debianPackages('firefox', ['firefox-esr']), 'usr/lib/firefox-esr/firefox-esr');
}
