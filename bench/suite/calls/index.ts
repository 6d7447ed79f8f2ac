// The tasks of the group `calls`: each public call that has an ordinary peer, on the inputs that
// people pass to it. They run in every runtime.
import type { Task } from '../tasks/task.js';
import { sealTasks } from './ciphers.js';
import { compatTasks } from './compat.js';
import { hashTasks } from './hashes.js';
import { jwtTasks } from './jwts.js';
import { keyTasks } from './keys.js';
import { macTasks } from './macs.js';
import type { Platform } from './platform.js';
import { tokenTasks, urlTasks } from './tokens.js';

export const callTasks = (platform: Platform): Task[] =>
  [tokenTasks, urlTasks, jwtTasks, macTasks, hashTasks, keyTasks, sealTasks, compatTasks].flatMap(
    (tasksOn) => tasksOn(platform),
  );
