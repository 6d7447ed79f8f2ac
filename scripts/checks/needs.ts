// What tests may need built or installed. They find it through test/support/provided.js.
import { buildCrates, CRATES_MODULE } from '../build/crates.js';
import { buildJavaScript } from '../build/javascript.js';
import { step } from '../report.js';
import { Unavailable } from '../shell.js';
import { valgrind } from '../tools/commands.js';
import { tool } from '../tools/install.js';
import type { ToolName } from '../tools/table.js';
import { checkedAddon, PROGRAMS } from './programs.js';

/** Each returns a path. If one throws Unavailable, its tests are skipped. */
const NEEDS = {
  package: () => buildJavaScript().then(checkedAddon),
  crates: () => buildCrates().then(() => CRATES_MODULE),
  valgrind,
  ...PROGRAMS,
};

/** One of the above, or else a tool that needs only its path. */
export type Need = keyof typeof NEEDS | ToolName;

/** Makes the needs side by side, for the tests that run next. If one fails, its tests fail too. */
export async function provide(needs: readonly Need[], leftOut: readonly Need[] = []) {
  const makers: Partial<Record<Need, () => Promise<string>>> = NEEDS;
  const provided: Record<string, { path: string } | { unavailable: string }> = {};
  async function make(need: Need): Promise<void> {
    try {
      if (leftOut.includes(need)) throw new Unavailable(`left to test:all, which installs ${need}`);
      provided[need] = { path: await (makers[need]?.() ?? tool(need as ToolName)) };
    } catch (error) {
      if (!(error instanceof Unavailable)) throw error;
      provided[need] = { unavailable: error.message };
    }
  }
  await Promise.all([...new Set(needs)].map((need) => step(need, () => make(need))));
  process.env.TEST_PROVIDED = JSON.stringify(provided);
}
