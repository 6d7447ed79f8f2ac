// The Python package, installed as its page says, and from its source distribution on later Pythons.
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { backends } from 'brwhash/backends';
import { beforeAll, expect, test } from 'vitest';
import { blocksIn, PORT_PAGES } from '../support/docs.js';
import { root } from '../support/process.js';
import { provided } from '../support/provided.js';
import { folderOf, randomVectors } from './signed.js';
import { pathWith, shell, testRecipes, workshop } from './support.js';

const cwd = workshop('native', 'ports/python', 'LICENSE');
const [example, ...recipes] = blocksIn(PORT_PAGES.python, 'python');

const run = (script, added) =>
  shell(script, {
    cwd,
    env: {
      PATH: `${cwd}/oldest/bin:${pathWith('cmake', 'compiler')}`,
      PROJECT: join(root, 'ports/python'),
      ROOT: root,
      PYTHONDONTWRITEBYTECODE: '1',
      RUFF_NO_CACHE: 'true',
      // The pinned build tools serve, with no download. pip reads this variable's 0 as yes.
      ...{ PIP_NO_INDEX: '1', PIP_NO_BUILD_ISOLATION: '0' },
      ...added,
    },
  });

const addEnvironment = (name, PYTHON) =>
  run(`"$PYTHON" -m venv --system-site-packages ${name}`, { PYTHON });

beforeAll(() => {
  addEnvironment('oldest', provided('python'));
  run(blocksIn(PORT_PAGES.python, 'sh').join(''), { CXXFLAGS: '-Werror' });

  // Wheels come from the source distribution, with no clone left to fall back on.
  run('python -m build --no-isolation --sdist --outdir dist ports/python');
  for (const name of ['native', 'ports', 'LICENSE']) rmSync(join(cwd, name), { recursive: true });

  writeFileSync(join(cwd, 'example.py'), example);
  writeFileSync(join(cwd, 'page.py'), recipes.join('\n\n'));
  cpSync(join(import.meta.dirname, 'programs/recipes.py'), join(cwd, 'recipes.py'));
}, 900_000);

const PYTEST = '-X dev -m pytest -q -p no:cacheprovider';

function expectTestsToPass(name) {
  expect(run(`${name}/bin/python example.py`)).toBe('True\n');
  expect(run(`${name}/bin/python ${PYTEST} "$PROJECT/tests"`)).toMatch(/^\d{3,} passed in/m);
}

test('on the oldest Python, the example and the tests pass', () => expectTestsToPass('oldest'));

test('it was built for the stable ABI, and its source distribution has the library', () => {
  expect(run('python -c "import brwhash; print(brwhash._native.__file__)"')).toMatch(/abi3\.so$/m);
  expect(run('tar -tf dist/*.tar.gz')).toContain('/native/include/brwhash.h\n');
});

test("the oldest Python's wheel works on the newest", ({ skip }) => {
  addEnvironment('newest', provided('python 3.14', skip));
  run('pip wheel --wheel-dir wheels dist/*.tar.gz; newest/bin/pip install wheels/*.whl');
  expect(readdirSync(join(cwd, 'wheels')).join()).toMatch(/^brwhash-[\d.]+-cp311-abi3-\w+\.whl$/);
  expectTestsToPass('newest');
});

test('it installs on free-threaded Python, and works there with no GIL', ({ skip }) => {
  addEnvironment('free', provided('python 3.14t', skip));
  run('free/bin/pip install dist/*.tar.gz', { CXXFLAGS: '-Werror' });
  expect(run('free/bin/python -c "import brwhash, sys; print(sys._is_gil_enabled())"')).toBe(
    'False\n',
  );
  expectTestsToPass('free');
});

test('it gives the tags of JavaScript, on the same back end', () => {
  const vectors = randomVectors();
  expect(
    run(`python ${PYTEST} "$PROJECT/tests/test_vectors.py"`, { VECTORS: folderOf(vectors) }),
  ).toContain(`\n${vectors.mac.length + vectors.macFields.length} passed in`);
  expect(run('python -c "import brwhash; print(brwhash.backend)"')).toBe(`${backends[0].name}\n`);
});

test('ruff has no complaint', () => {
  const files =
    '--config "$PROJECT/pyproject.toml" "$PROJECT" "$ROOT/test/ports" example.py page.py';
  expect(run(`python -m ruff check ${files}; python -m ruff format --check ${files}`)).toContain(
    'All checks passed',
  );
});

test('mypy accepts the source, and the recipes against the installed types', () => {
  const mypy = `python -m mypy --strict --cache-dir "${cwd}/mypy"`;
  expect(run(`${mypy} example.py page.py; cd "$PROJECT"; ${mypy}`)).toMatch(/^(Success.*\n){2}$/);
});

test('the types are those of the module', () => {
  expect(run('python -m mypy.stubtest brwhash')).toMatch(/^Success/);
});

test('the benchmark runs', () => {
  expect(run('python "$PROJECT/bench.py"').match(/\dx$/gm)).toHaveLength(6);
});

testRecipes(() => [join(cwd, 'oldest/bin/python'), join(cwd, 'recipes.py')]);
