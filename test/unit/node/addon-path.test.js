import { win32 } from 'node:path';
import { expect, test } from 'vitest';
import { openAddon } from '../../../src/hosts/addon.ts';

test.each([
  String.raw`C:\app\node_modules\brwhash\dist\esm`,
  String.raw`\\server\share\brwhash\dist\cjs`,
  String.raw`\\?\C:\brwhash\dist\esm`,
  String.raw`\\?\UNC\server\share\brwhash\dist\esm`,
  'C:/app/brwhash/dist/esm',
])(
  "on Windows, the addon of %s is opened by the path that Node's loader would take",
  (directory) => {
    const opened = [];
    openAddon(
      { platform: 'win32', arch: 'x64', dlopen: (_, path) => opened.push(path) },
      directory,
    );
    const path = win32.join(directory, '../../prebuilds/win32-x64.node');
    expect(opened).toEqual([win32.toNamespacedPath(path)]);
  },
);
