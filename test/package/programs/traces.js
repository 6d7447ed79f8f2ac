// What a piece of code leaves behind in its realm.

const shared = { globalThis, Object, Symbol, WebAssembly };
for (const { name, prototype } of [Object, Function, Array, String, Promise, Uint8Array]) {
  shared[`${name}.prototype`] = prototype;
}

/** Only a handler's value is read: Node's other globals have getters that load modules. */
const properties = () =>
  Object.entries(shared).flatMap(([owner, object]) =>
    Reflect.ownKeys(object)
      .map(String)
      .map((key) => [`${owner}.${key}`, key.startsWith('on') && object[key]]),
  );

const processListeners = () =>
  globalThis.process
    ?.eventNames()
    .map((name) => [`process ${String(name)}`, process.listenerCount(name)]) ?? [];

/** The names of the globals and listeners that `action` adds. */
export async function tracesOf(action) {
  const listeners = [];
  const { addEventListener } = EventTarget.prototype;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    listeners.push(`listener ${type}`);
    addEventListener.call(this ?? globalThis, type, ...rest);
  };
  const survey = () => new Map([...properties(), ...processListeners()]);
  const before = survey();
  await action();
  const changed = [...survey()].filter(
    ([name, value]) => !before.has(name) || before.get(name) !== value,
  );
  EventTarget.prototype.addEventListener = addEventListener;
  return [...changed.map(([name]) => name), ...listeners];
}
