// Runs a plan, one heat after another, and gathers the results.
import type { Signal } from '../package/types.js';
import type { Report } from './heat.js';
import { type Job, jobsOf, type Plan } from './plan.js';
import { FORMAT, type Results, VERSION } from './results.js';
import { joinLines } from './rounds.js';

/** Node, Bun, Deno or a browser. */
export interface Host extends Pick<Results, 'machine' | 'runtime' | 'backend'> {
  /** Starts a job, in a fresh engine if it can. Returns a function that stops the job. */
  readonly start: (job: Job, report: (each: Report) => void) => () => void;
}

export interface Watcher {
  readonly onProgress: (share: number, doing: string) => void;
  /** Aborting it ends the run with the sizes that are done, which may be none. */
  readonly signal?: Signal | undefined;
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
      try {
        if (report.type === 'progress') onProgress(report.share, report.doing);
        else if (report.type === 'lines') gathered = structuredClone(report);
        else finish(report.type === 'failed' ? new Error(report.message) : undefined);
      } catch (error) {
        finish(error as Error);
      }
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
  const lines = heats.reduce((all, heat) => joinLines(all, heat.lines), [] as Results['lines']);
  const skipped = [
    ...new Map(heats.flatMap((heat) => heat.skipped.map((s) => [s.id, s]))).values(),
  ];
  if (lines.length === 0 && !watcher.signal?.aborted) {
    throw new Error(`Nothing was timed: ${skipped.at(0)?.reason ?? 'no such line runs here'}`);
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
    skipped,
    lines,
  };
}
