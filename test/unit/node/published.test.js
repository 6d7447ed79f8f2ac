// The designers' own digests: of google/highwayhash (Apache-2.0) and veorq/SipHash (CC0). They are
// not part of the project. docs/internals/development.md says where they go.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hex, pattern } from '../../support/bytes.js';
import { allGive, named } from '../../support/candidates.js';
import { root } from '../../support/process.js';

const file = process.env.PUBLISHED_DIGESTS ?? join(root, '../shared/published-digests.json');

test.for(['highwayhash64', 'highwayhash128', 'highwayhash256', 'siphash24'])(
  '%s gives the digests that its designers publish',
  (name, { skip }) => {
    skip(!existsSync(file), 'published-digests.json, which is kept outside the project, is absent');
    const digests = JSON.parse(readFileSync(file, 'utf8')).digests[name];
    const candidate = named.find((each) => each.name === name);
    const key = pattern('count', candidate.facts.keyLength);
    expect(digests.length).toBeGreaterThanOrEqual(64);
    for (const [length, digest] of digests.entries()) {
      const message = pattern('count', length);
      expect(hex(candidate.reference(key, message))).toBe(digest);
      allGive(candidate, digest, key, message);
    }
  },
);
