// Runs a plan in a headless Firefox. No driver is attached, since Firefox optimises less under a
// debugger. The page reports through `dump`, which prints to standard output.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Plan } from '../plan.js';
import type { Results } from '../results.js';
import type { Watcher } from '../run.js';
import type { Browser } from './chromium.js';
import { writePreferences } from './firefox-profile.js';
import { machine } from './machine.js';

/** What headless.ts prints. */
export interface Dumped {
  readonly progress?: Parameters<Watcher['onProgress']>;
  readonly results?: Results;
  readonly error?: string;
}

export async function runInFirefox(
  { executablePath, origin }: Browser,
  plan: Plan,
  { onProgress }: Watcher,
): Promise<Results> {
  const profile = mkdtempSync(join(tmpdir(), 'brwhash-'));
  writePreferences(profile);
  const url = `${origin}/#${encodeURIComponent(JSON.stringify(plan))}`;
  const firefox = spawn(executablePath, ['--headless', '--no-remote', '--profile', profile, url], {
    env: { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: '1' },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(firefox, 'exit');
  try {
    for await (const line of createInterface(firefox.stdout)) {
      if (!line.startsWith('bench: ')) continue;
      const { progress, results, error }: Dumped = JSON.parse(line.slice('bench: '.length));
      if (progress) onProgress(...progress);
      else if (results) return { ...results, machine };
      else throw new Error(error);
    }
    throw new Error('Firefox ended early');
  } finally {
    firefox.kill();
    await exited;
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  }
}
