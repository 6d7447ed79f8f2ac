// Runs a plan, one heat after another, and gathers the results.
import type { Report } from './heat.js';
import { type Job, jobsOf, type Plan } from './plan.js';
import { FORMAT, type Results, VERSION } from './results.js';

/** Node, Bun, Deno or a browser. */
export interface Host extends Pick<Results, 'machine' | 'runtime' | 'backend'> {
  /**
   * Starts a heat in a fresh engine, unaffected by earlier heats. Returns a function that stops it.
   */
  readonly start: (job: Job, report: (each: Report) => void) => () => void;
}

export interface Watcher {
  readonly onProgress: (share: number, doing: string) => void;
  /** Aborting it ends the run with the sizes that are done, which may be none. */
  readonly signal?: AbortSignal;
}

type Gathered = Pick<Results, 'lines' | 'skipped'>;

function gather(host: Host, job: Job, { onProgress, signal }: Watcher): Promise<Gathered> {
  return new Promise((resolve, reject) => {
    let gathered: Gathered = { lines: [], skipped: [] };
    const finish = (error?: Error): void => {
      signal?.removeEventListener('abort', onAbort);
      stop();
      if (error) reject(error);
      else resolve(gathered);
    };
    const onAbort = (): void => finish();
    const stop = host.start(job, (report) => {
      if (report.type === 'progress') onProgress(report.share, report.doing);
      else if (report.type === 'lines') gathered = report;
      else finish(report.type === 'failed' ? new Error(report.message) : undefined);
    });
    signal?.addEventListener('abort', onAbort);
  });
}

export async function runSuite(host: Host, plan: Plan, watcher: Watcher): Promise<Results> {
  const date = new Date().toISOString();
  const heats: Gathered[] = [];
  const jobs = jobsOf(plan);
  const weightOf = (job: Job): number => job.algorithms.length || 1;
  const total = jobs.reduce((sum, job) => sum + weightOf(job), 0);
  let done = 0;
  for (const job of jobs) {
    if (watcher.signal?.aborted) break;
    const onProgress = (share: number, doing: string): void =>
      watcher.onProgress((done + share * weightOf(job)) / total, `${job.name}, ${doing}`);
    heats.push(await gather(host, job, { ...watcher, onProgress }));
    done += weightOf(job);
  }
  return {
    format: FORMAT,
    version: VERSION,
    date,
    machine: host.machine,
    runtime: host.runtime,
    backend: host.backend,
    method: { rounds: plan.rounds, milliseconds: plan.milliseconds },
    complete: !watcher.signal?.aborted,
    skipped: heats.flatMap(({ skipped }) => skipped),
    lines: heats.flatMap(({ lines }) => lines),
  };
}
