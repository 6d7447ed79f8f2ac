// Unpacks Debian's packages, and the dependencies that this system lacks, into a folder.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { namesIn, readText, remove, run, Unavailable, writeText } from '../shell.js';
import type { Installer } from './install.js';
import type { Debian, Tool } from './table.js';

export const fromDebian = (entry: Debian & Tool, folder: string): Installer => ({
  pins: `${entry.debian} ${entry.release ?? ''}`,
  fill() {
    unpack(entry, folder);
    if (entry.launch) addLauncher(entry, folder);
    // Debian's wineserver is a script that looks for the real one under /usr.
    const server = `${folder}/usr/lib/wine/wineserver`;
    if (existsSync(`${server}64`)) renameSync(`${server}64`, server);
  },
});

function unpack({ debian: packages, release }: Debian, folder: string): void {
  const system = readText('/etc/os-release');
  const codename = /^ID=debian$/m.test(system) && /^VERSION_CODENAME=(.*)/m.exec(system)?.[1];
  if (!codename) throw new Unavailable(`${packages} is missing, and is installed only on Debian`);
  const apt = `${folder}/apt`;
  for (const name of ['lists', 'archives'])
    mkdirSync(`${apt}/${name}/partial`, { recursive: true });
  // A name such as musl:arm64 asks for another architecture's build.
  const architectures = [run('dpkg', ['--print-architecture']), ...packages.split(':').slice(1)];
  const settings = [
    // The system's hooks maintain the system's own cache.
    '#clear APT::Update::Post-Invoke',
    '#clear APT::Update::Post-Invoke-Success',
    `Dir::State::Lists "${apt}/lists"`,
    `Dir::Cache "${apt}"`,
    'Debug::NoLocking "true"',
    `APT::Architectures { ${architectures.map((name) => `"${name.trim()}";`).join(' ')} }`,
  ];
  if (release !== undefined) {
    const uris = run('apt-get', ['update', '--print-uris']).split("'");
    const mirror = uris.find((uri) => uri.includes(`/debian/dists/${codename}/`));
    if (mirror === undefined) throw new Error("apt's sources name no mirror of Debian");
    writeText(`${apt}/sources.list`, `deb ${mirror.split('/dists/')[0]} ${release} main\n`);
    settings.push(`Dir::Etc::SourceList "${apt}/sources.list"`, 'Dir::Etc::SourceParts "-"');
  }
  writeText(`${apt}/apt.conf`, settings.map((line) => `${line};\n`).join(''));

  // Without --reinstall, a package that the system has would be missing from the folder.
  const flags = ['--yes', '--download-only', '--reinstall', '--no-install-recommends'];
  run('apt-get', ['-c', `${apt}/apt.conf`, 'update']);
  run('apt-get', ['-c', `${apt}/apt.conf`, 'install', ...flags, ...packages.split(' ')]);
  for (const file of namesIn(`${apt}/archives`).filter((name) => name.endsWith('.deb'))) {
    run('dpkg-deb', ['--extract', `${apt}/archives/${file}`, folder]);
  }
  remove(apt);
}

/** Adds a script that starts the program with the libraries that were unpacked beside it. */
function addLauncher({ path, helpers }: Tool, folder: string): void {
  const script = `#!/bin/sh
here=$(dirname "$0")
for lib in "$here"/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu "$here"/usr/lib/*-linux-gnu/pulseaudio; do
  export LD_LIBRARY_PATH="$lib\${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
${helpers ? 'cd "$here"' : ''}
exec "$here/${path}" "$@"
`;
  writeFileSync(`${folder}/launch`, script, { mode: 0o755 });
  if (!helpers) return;
  // The absolute path in the binary becomes a relative one of the same length.
  const [file, { at }] = [`${folder}/${helpers.namedIn}`, helpers];
  writeFileSync(file, readFileSync(file, 'latin1').replaceAll(`/${at}\0`, `${at}/\0`), 'latin1');
}
