// Unpacks Debian's packages into .tools. This needs no root and changes nothing outside .tools.
// Debian withdraws old versions, so none can be pinned.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { announce, run } from '../shell.js';
import { toolFolder } from './folder.js';

export function isDebian(): boolean {
  const release = '/etc/os-release';
  return existsSync(release) && /^ID=debian$/m.test(readFileSync(release, 'utf8'));
}

/**
 * The folder .tools/NAME, laid out like a root file system, with `packages` and whichever of their
 * dependencies the system lacks. The first call unpacks them. They come from the system's own
 * release of Debian, unless `release` names another.
 */
export function debianPackages(
  name: string,
  packages: readonly string[],
  release?: string,
): string {
  return toolFolder(name, (folder) => {
    announce(`Unpacking Debian's ${packages.join(', ')} into .tools/${name}`);
    const apt = join(folder, 'apt');
    for (const archive of download(apt, packages, release)) {
      run('dpkg-deb', ['--extract', archive, folder]);
    }
    rmSync(apt, { recursive: true });
  });
}

/** The path of a script that runs `program` in an unpacked folder, with the libraries there. */
export function launcher(prefix: string, program: string): string {
  const path = join(prefix, 'launch');
  if (existsSync(path)) return path;
  writeFileSync(
    path,
    `#!/bin/sh
here=$(dirname "$0")
for lib in "$here"/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu/pulseaudio; do
  LD_LIBRARY_PATH="$lib\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
export LD_LIBRARY_PATH
exec "$here/${program}" "$@"
`,
    { mode: 0o755 },
  );
  return path;
}

/** The paths of the .deb files. apt keeps them and its lists in the folder `apt`. */
function download(apt: string, packages: readonly string[], release?: string): string[] {
  for (const folder of ['lists', 'archives']) {
    mkdirSync(join(apt, folder, 'partial'), { recursive: true });
  }
  // A name such as musl:arm64 asks for another architecture's build.
  const foreign = packages.flatMap((name) => name.split(':').slice(1));
  const architectures = [run('dpkg', ['--print-architecture']).trim(), ...foreign];
  // The system's hooks maintain the system's own cache, so they are cleared.
  const settings = join(apt, 'apt.conf');
  writeFileSync(
    settings,
    `#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
Dir::State::Lists "${join(apt, 'lists')}";
Dir::Cache "${apt}";
Debug::NoLocking "true";
APT::Architectures { ${architectures.map((name) => `"${name}";`).join(' ')} };
${release === undefined ? '' : sourcesOf(release, apt)}`,
  );
  run('apt-get', ['-c', settings, 'update']);
  // Without --reinstall, a package that the system has would be missing from the folder.
  const options = ['--yes', '--download-only', '--reinstall', '--no-install-recommends'];
  run('apt-get', ['-c', settings, 'install', ...options, ...packages]);

  const archives = join(apt, 'archives');
  return readdirSync(archives)
    .filter((file) => file.endsWith('.deb'))
    .map((file) => join(archives, file));
}

/** Settings that have apt read another release, from the mirror that the system uses. */
function sourcesOf(release: string, apt: string): string {
  const [, codename] =
    /^VERSION_CODENAME=(.*)$/m.exec(readFileSync('/etc/os-release', 'utf8')) ?? [];
  const mirror = run('apt-get', ['update', '--print-uris'])
    .split("'")
    .find((uri) => uri.includes(`/debian/dists/${codename}/`))
    ?.split('/dists/')[0];
  if (mirror === undefined) throw new Error("apt's sources name no mirror of Debian");
  const list = join(apt, 'sources.list');
  writeFileSync(list, `deb ${mirror} ${release} main\n`);
  return `Dir::Etc::SourceList "${list}";\nDir::Etc::SourceParts "-";\n`;
}
