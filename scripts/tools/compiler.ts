import { delimiter, join } from 'node:path';
import { probe, toolsDirectory } from '../shell.js';
import { condaEnvironment } from './conda.js';

/** An environment in which node-gyp finds a C++ compiler, make and Python, installed if need be. */
export async function compilerEnvironment(): Promise<NodeJS.ProcessEnv> {
  const linux = process.platform === 'linux';
  const needs = [
    [
      process.env.CXX?.split(' ')[0] ?? (linux ? 'g++' : 'c++'),
      linux ? 'gxx=13.4.0' : 'clangxx=21.1.8',
    ],
    ...(linux ? [['ar', 'binutils=2.44']] : []),
    ['make', 'make=4.4.1'],
    ['python3', 'python=3.13'],
  ];
  const missing = needs.filter(([command]) => !probe(command, ['--version'])).map(([, pin]) => pin);
  if (missing.length === 0) return process.env;

  if (/\s/.test(toolsDirectory) && missing.some((pin) => pin.startsWith('gxx'))) {
    throw new Error(
      "conda-forge's GCC cannot run from a path with spaces: install g++, or move the project",
    );
  }
  const prefix = await condaEnvironment('compiler', missing);
  return { ...process.env, PATH: `${join(prefix, 'bin')}${delimiter}${process.env.PATH}` };
}
