// A progress line on the terminal, for a long file.
import { IS_TERMINAL, printable, toBytes } from './output.js';

const MIB = 2 ** 20;
/** In milliseconds. */
const INTERVAL = 100;
/** A file of this size shows its progress from the start, and a smaller one only if it is slow. */
const LONG = 64 * MIB;

export class Progress {
  readonly #name: string;
  readonly #total: number;
  #due: number;
  #shown = false;

  /** `total` is 0 if it is not known. */
  constructor(name: string, total: number) {
    this.#name = name;
    this.#total = total;
    this.#due = total >= LONG ? 0 : performance.now() + 2 * INTERVAL;
  }

  update(done: number): void {
    if (done < MIB || performance.now() < this.#due || !IS_TERMINAL[2]) return;
    this.#due = performance.now() + INTERVAL;
    this.#shown = true;
    const percent = this.#total ? `${Math.floor((100 * done) / this.#total)}%  ` : '';
    const name = toBytes(printable(this.#name)).toString();
    // With wrapping off, a long name cannot spill onto a second row, which \r would not clear.
    const line = `${percent}${Math.floor(done / MIB)} MiB  ${name}`;
    process.stderr.write(`\r\x1b[K\x1b[?7l${line}\x1b[?7h`);
  }

  clear(): void {
    if (this.#shown) process.stderr.write('\r\x1b[K');
  }
}
