// What an editor shows for the installed package, asked of TypeScript's language service.
import { readdirSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { beforeAll, expect, inject, test } from 'vitest';
import { root } from '../support/process.js';
import { provided } from '../support/provided.js';

const project = inject('project');
const installed = realpathSync(join(project, 'node_modules/brwhash'));
const SUBPATHS = readdirSync(join(root, 'src/entries')).map((file) => `/${basename(file, '.ts')}`);
const ENTRIES = [
  ...['', ...SUBPATHS].flatMap((path) => [`brwhash${path}`, `brwhash/js${path}`]),
  'brwhash/bench',
];

const NONCE = /Never use a nonce for two messages/;
const ONE_TIME = /Never use a key for two messages/;
const EXAMPLE = /@example ```js/;

/** Each expression, and the texts that hovering must show. `|` marks the pointer. */
const HOVERS = [
  ['cipher.|encrypt(key, nonce, text)', NONCE, EXAMPLE],
  ['cipher.|encrypt(key, nonce, text, { output })', NONCE],
  ['cipher.|encrypt(key, nonce, text, cipherOptions)', NONCE],
  ['cipher.|encrypt', NONCE],
  ['cipher.withKey(key).|encrypt(nonce, text)', NONCE, EXAMPLE],
  ['cipher.withKey(key).|encrypt(nonce, text, { output })', NONCE],
  ['cipher.withKey(key).|encrypt(nonce, text, cipherOptions)', NONCE],
  ['sealer.|encrypt(key, nonce, text)', NONCE],
  ['sealer.withKey(key).|encrypt(nonce, text)', NONCE],
  ['cipher.|decrypt(key, nonce, output)', /VerificationError/],
  ['cipher.|withKey(key)', /key built in/],
  ['sealer.|withKey(key)', /key built in/, EXAMPLE],
  ['sealer.|seal(key, text)', /random nonce/, EXAMPLE],
  ['sealer.|open(key, output)', /VerificationError/, EXAMPLE],
  ['|signer(key, nonce, text)', NONCE],
  ["|preparedSigner(nonce, text, 'hex')", NONCE],
  ['signer.|create(key, nonce)', NONCE],
  ['|poly1305(key, text)', ONE_TIME],
  ["|poly1305(key, text, 'hex')", ONE_TIME],
  ["|mac(key, text, 'hex')", /one message/],
  ['mac.|withKey(key)', /key built in/, EXAMPLE],
  ['mac.|create(key)', /hasher/, EXAMPLE],
  ['mac.|verify(key, text, text)', /constant time/, EXAMPLE],
  ["mac.|batch(key, [text], 'hex')", /many messages/],
  ['mac.|async(key, text)', /event loop/, EXAMPLE],
  ['mac.|generateKey()', /random key/],
  ['mac.create(key).|digest()', /Finishes the hasher/],
  ['|hkdfSha256(key)', /not for passwords/i],
  ['|jwt(key)', /newest first/, EXAMPLE],
  ['jwt(key).|verify(text)', /VerificationError/],
  ['|keyring([key])', /newest first/, EXAMPLE],
  ...['sign', 'seal', 'signUrl'].map((name) => [
    `purpose.|${name}(text, { expiresIn: '1h' })`,
    EXAMPLE,
  ]),
  ...['verify', 'open', 'verifyUrl'].map((name) => [`purpose.|${name}(text)`, EXAMPLE]),
  ...['signStream', 'verifyStream', 'encryptStream', 'decryptStream', 'chunks'].map((name) => [
    `|${name}(key)`,
    EXAMPLE,
  ]),
  ['|openSigned(key, new Blob([]))', EXAMPLE],
  ['chunks(key).|tag(0, text, true)', /one chunk/],
];

const START = `
  import { chacha20poly1305 as cipher, xchacha20poly1305 as sealer } from 'brwhash';
  import { type CipherOptions, decbrwhash1305, hkdfSha256, mac, poly1305, wegmanCarter } from 'brwhash';
  import { chunks, decryptStream, encryptStream, openSigned, signStream, verifyStream } from 'brwhash/chunks';
  import { jwt } from 'brwhash/jwt';
  import { keyring } from 'brwhash/tokens';
  declare const key: Uint8Array, nonce: Uint8Array, output: Uint8Array, text: string;
  declare const cipherOptions: CipherOptions;
  const signer = wegmanCarter(decbrwhash1305);
  const preparedSigner = signer.withKey(key);
  const purpose = keyring([key]).for(text);
`;

const lineOf = (expression) => `\n${expression.replace('|', '')};`;
const [CALLS, USING, IMPORTS] = ['calls', 'using', 'imports'].map((name) =>
  join(project, `${name}.ts`),
);
const SOURCES = {
  [CALLS]: START + HOVERS.map(([expression]) => lineOf(expression)).join(''),
  [IMPORTS]: ENTRIES.map((entry) => `import '${entry}';`).join('\n'),
  [USING]: `${START}
    using a = mac.withKey(key), b = mac.create(key), c = poly1305.create(key), d = preparedSigner;
    using e = cipher.withKey(key), f = sealer.withKey(key), g = keyring([key]), h = purpose;
    using i = chunks(key), l = jwt(key), j = await openSigned(key, new Blob([]));
    // @ts-expect-error
    using k = mac;`,
};

let ts;
let service;

beforeAll(() => {
  // The project's own TypeScript is a native program, without this API.
  const extractor = join(provided('npm tools'), '@microsoft/api-extractor/package.json');
  ts = createRequire(extractor)('typescript');
  const { options } = ts.convertCompilerOptionsFromJson(
    {
      module: 'nodenext',
      target: 'es2022',
      lib: ['es2022', 'esnext.disposable', 'dom'],
      types: [],
      strict: true,
    },
    project,
  );
  const readFile = (path) => SOURCES[path] ?? ts.sys.readFile(path);
  service = ts.createLanguageService({
    getCompilationSettings: () => options,
    getCurrentDirectory: () => project,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getScriptFileNames: () => Object.keys(SOURCES),
    getScriptVersion: () => '1',
    getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(readFile(path)),
    fileExists: (path) => path in SOURCES || ts.sys.fileExists(path),
    readFile,
  });
});

test.each([
  ['the hovered calls', CALLS],
  ['`using` declarations', USING],
])('%s type-check', (_, file) => {
  const errors = [
    ...service.getSyntacticDiagnostics(file),
    ...service.getSemanticDiagnostics(file),
  ];
  expect(errors.map((error) => ts.flattenDiagnosticMessageText(error.messageText))).toEqual([]);
});

test.for(HOVERS)('hovering %s shows its text', ([expression, ...patterns]) => {
  const position = SOURCES[CALLS].indexOf(lineOf(expression)) + 1 + expression.indexOf('|');
  const { documentation, tags = [] } = service.getQuickInfoAtPosition(CALLS, position);
  const shown = [
    ts.displayPartsToString(documentation),
    ...tags.map(({ name, text }) => `@${name} ${ts.displayPartsToString(text)}`),
  ].join(' ');
  for (const pattern of patterns) expect(shown.replace(/\s+/g, ' ')).toMatch(pattern);
});

/** Every export of an entry point, and every member and overload that can be reached from one. */
function reachableFrom(entry) {
  const program = service.getProgram();
  const checker = program.getTypeChecker();
  const isOurs = (node) => node?.getSourceFile().fileName.startsWith(installed);
  const found = [];
  const seen = new Set();

  function record(path, item) {
    found.push({ path, text: ts.displayPartsToString(item.getDocumentationComment(checker)) });
  }

  function visitSignature(path, signature) {
    if (!isOurs(signature.declaration)) return;
    // A function type has no comment of its own, so an editor shows that of its variable.
    if (!ts.isFunctionTypeNode(signature.declaration)) record(path, signature);
    for (const parameter of signature.parameters) {
      visit(`${path}.${parameter.name}`, checker.getTypeOfSymbol(parameter));
    }
    visit(path, signature.getReturnType());
  }

  function visit(path, type) {
    if (seen.has(type)) return;
    seen.add(type);
    if (type.isUnion()) {
      for (const each of type.types) visit(path, each);
      return;
    }
    // Such as the T of Promise<T>, and the elements of arrays and tuples.
    if (type.objectFlags & ts.ObjectFlags.Reference) {
      for (const each of checker.getTypeArguments(type)) visit(path, each);
    }
    for (const [i, signature] of type.getCallSignatures().entries()) {
      visitSignature(`${path}(overload ${i + 1})`, signature);
    }
    for (const member of type.getProperties()) {
      if (!member.declarations?.some(isOurs) || member.name === '#private') continue;
      const memberPath = `${path}.${checker.symbolToString(member)}`;
      // `algorithms` only repeats the exports of the same names.
      if (!/\balgorithms$/.test(path)) record(memberPath, member);
      visit(memberPath, checker.getTypeOfSymbol(member));
    }
  }

  const { moduleSpecifier } = program.getSourceFile(IMPORTS).statements[ENTRIES.indexOf(entry)];
  for (const exported of checker.getExportsOfModule(checker.getSymbolAtLocation(moduleSpecifier))) {
    const symbol =
      exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
    record(exported.name, symbol);
    if (symbol.flags & ts.SymbolFlags.Value) visit(exported.name, checker.getTypeOfSymbol(symbol));
    if (symbol.flags & ts.SymbolFlags.Type) {
      visit(exported.name, checker.getDeclaredTypeOfSymbol(symbol));
    }
  }
  return found;
}

test.each(ENTRIES)('every export and member of %s has a comment', (entry) => {
  const found = reachableFrom(entry);
  expect(found.length).toBeGreaterThan(15);
  expect(found.filter(({ text }) => text === '').map(({ path }) => path)).toEqual([]);
});
