// The jobs of the docs' tables, and our ratios over each job's ordinary inputs.
import { topicId } from '../dashboard/topics.js';
import { mainLines, type Ratio, standingOf } from '../suite/ratios.js';
import type { Line, Results } from '../suite/results.js';

export interface Job {
  readonly title: string;
  /** Matches the algorithms and tasks that do it. */
  readonly topics: RegExp;
}

const job = (title: string, topics: string): Job => ({
  title,
  topics: RegExp(`^(${topics})(-accent|-emoji)?$`),
});

/** Those of the README. */
export const MAIN_JOBS: readonly Job[] = [
  job('Tag a message', 'mac|short-(raw|prepared)-key|(long|text-prepared|verify)-mac'),
  job('HMAC-SHA-256', '((long|text|text-key|text-prepared|verify)-)?hmacSha256'),
  job('Signed cookie', 'sign-token-(sign|verify)'),
  job('JWT', 'jwt-(sign|verify)'),
  job('Verify a download', 'stream-verify'),
  job('Encrypt, decrypt', 'cipher-(encrypt|decrypt|seal|open)(-prepared|-text)?'),
  job('Check a folder', 'command-(tag-many|check-many|tree)'),
];

export const JOBS: readonly Job[] = [
  ...MAIN_JOBS,
  job('SHA-256', '((long|text|hex)-)?sha256'),
  job('Tag fields', '(sign|short)-fields'),
  job('Sealed token', 'seal-token-(seal|open)'),
  job('Signed URL', 'sign-url-(sign|verify)'),
  job('Encrypted stream', 'stream-(en|de)crypt'),
  job('Hashers', '(short-hasher|updates(-text)?)-(mac|hmacSha256|sha256)'),
  job('`fromHex`, `fromBase64`', 'decode-(hex|base64)'),
  job('Tag a file', 'async-file'),
  job('`brwhash FILE`', 'command-file'),
  job('`brwhash encrypt`', 'command-(en|de)crypt-(file|pipe)'),
  job('Inside noble', 'compat-(sha256|hmac|encrypt)'),
  job('AWS SigV4', 'compat-sigv4(-body)?'),
  job('`brwhash/js`', 'js'),
];

export interface Case {
  readonly run: Results;
  readonly line: Line;
  readonly bytes: number;
  readonly usual: Ratio | undefined;
  readonly fastest: Ratio;
}

/** Every input and size of the job that has a peer in this run. */
export const casesOf = ({ topics }: Job, run: Results): Case[] =>
  mainLines(run)
    .filter((line) => topics.test(topicId(line)) && line.output === 'new')
    .flatMap((line) =>
      line.points.flatMap(({ bytes }) => {
        const { usual, fastest } = standingOf(run, line, bytes);
        return fastest ? [{ run, line, bytes, usual, fastest }] : [];
      }),
    );
