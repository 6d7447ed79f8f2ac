// Describes this machine for the results. A virtual machine often hides its CPU's model name, but
// not the family.
import { existsSync, readFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';

/** Family, first and last model, and name. */
const AMD_DESIGNS = [
  [23, 0x00, 0x2f, 'Zen 1'],
  [23, 0x30, 0x4f, 'Zen 2'],
  [25, 0x00, 0x0f, 'Zen 3'],
  [25, 0x10, 0x1f, 'Zen 4'],
  [26, 0x00, 0x2f, 'Zen 5'],
] as const;

function nameCpu(): string {
  const name = cpus().at(0)?.model.trim() || 'an unknown CPU';
  const cpuinfo = existsSync('/proc/cpuinfo') ? readFileSync('/proc/cpuinfo', 'utf8') : '';
  const found = cpuinfo.match(/^cpu family\s*: (\d+)\nmodel\s*: (\d+)$/m);
  if (found === null || /\d{3}/.test(name)) return name;
  const [family, model] = found.slice(1).map(Number);
  const design = AMD_DESIGNS.find(
    ([f, first, last]) => f === family && first <= model && model <= last,
  );
  return `${name} (${design?.[3] ?? `family ${family}, model ${model}`})`;
}

export const machine = {
  cpu: nameCpu(),
  cores: availableParallelism(),
  system: `${process.platform}-${process.arch}`,
};
