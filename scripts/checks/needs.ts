// What tests may need built or installed. They find it through test/support/provided.js.
import { mkdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { buildAddon } from '../build/addon.js';
import { buildCrates, CRATES_MODULE } from '../build/crates.js';
import { buildJavaScript } from '../build/javascript.js';
import { hostAddon, place } from '../build/prebuilds.js';
import { isFresh, refresh } from '../build/stamp.js';
import { step } from '../report.js';
import { HOST, root, toolsDirectory, Unavailable } from '../shell.js';
import { browser, compilerEnvironment, memcheckFlags, valgrind, wine } from '../tools/commands.js';
import { tool } from '../tools/install.js';
import type { ToolName } from '../tools/table.js';
import * as programs from './programs.js';

/** node-gyp's addon, in prebuilds/. A planted fault may cause a warning, which is not its catch. */
async function addon(): Promise<string> {
  Object.assign(process.env, await compilerEnvironment());
  const settings = await programs.compilerIdentity();
  const checked = {
    ...hostAddon,
    name: 'checked-addon',
    settings,
    outputs: ['build/Release/brwhash.node'],
  };
  refresh(checked, !isFresh(hostAddon), () =>
    buildAddon({ force: true, strict: !process.env.CHECK_PLANTED }),
  );
  place(hostAddon, HOST);
  return join(root, `prebuilds/${HOST}.node`);
}

const local = (name: string) => (): Promise<string> =>
  addon().then(() => programs.localProgram(name));

/** Each gives a path. One that throws Unavailable leaves its tests to be skipped. */
const NEEDS = {
  async package() {
    await buildJavaScript();
    return addon();
  },
  crates: () => buildCrates().then(() => CRATES_MODULE),

  bounds_test: local('bounds_test'),
  api_test: local('api_test'),
  tables_test: local('tables_test'),
  twin_test: local('twin_test'),
  wide_test: local('wide_test'),
  sha2_twin_avx2: local('sha2_twin_avx2'),
  sha2_twin_sse4_1: local('sha2_twin_sse4_1'),

  'shipped.node': programs.shippedAddon,
  'memcheck.node': programs.memcheckAddon,
  bounds: () => programs.shippedProgram('bounds'),
  sequences: () => programs.shippedProgram('sequences'),
  secrets: async () => programs.shippedProgram('secrets', await memcheckFlags()),
  registers() {
    if (HOST !== 'linux-x64') throw new Unavailable('this needs Linux on x64');
    return programs.shippedProgram('registers');
  },
  arm64: programs.armPrograms,
  limbs: programs.limbProofs,
  libasan: programs.sanitizerLibrary,
  sanitized: programs.sanitized,
  'sanitized-wasm': programs.sanitizedWasm,

  valgrind,
  wine,
  chromium: () => browser('chromium'),
  firefox: () => browser('firefox'),
  'chromium 120': () => browser('chromium 120'),
  webkit: () => browser('webkit'),
  xvfb: () => browser('xvfb'),
} satisfies Record<string, () => Promise<string>>;

/** One of the above, or else a tool that needs only its path. */
export type Need = keyof typeof NEEDS | ToolName;

/** With the size and time of its file, which change when it is built or installed again. */
export type Provided = Partial<
  Record<Need, { path?: string; version?: number[]; unavailable?: string }>
>;

/** Makes each need, for the tests that run next. One that fails is left out, and they fail too. */
export async function provide(needs: readonly Need[]): Promise<Provided> {
  const makers: Partial<Record<Need, () => Promise<string>>> = NEEDS;
  const provided: Provided = {};
  mkdirSync(toolsDirectory, { recursive: true });
  for (const need of new Set(needs)) {
    await step(need, async () => {
      try {
        const path = await (makers[need]?.() ?? tool(need as ToolName));
        const { size, mtimeMs } = statSync(path);
        provided[need] = { path, version: [size, mtimeMs] };
      } catch (error) {
        if (!(error instanceof Unavailable)) throw error;
        provided[need] = { unavailable: error.message };
      }
    });
  }
  process.env.TEST_PROVIDED = JSON.stringify(provided);
  return provided;
}
