// Finds the bytes behind a value, through the language's own getters. Unlike `instanceof`, they
// recognise arrays of any realm, and they return the same lengths that `set` and the addon use.
import { argumentError } from '../errors.js';

type Getter<T> = (value: unknown) => T;

/** V8 inlines this form. It does not inline `get.call` once a bundler has made `get` a `var`. */
function getter<T>(prototype: object, name: PropertyKey): Getter<T> {
  const get = Object.getOwnPropertyDescriptor(prototype, name)?.get as () => T;
  return (value) => get.call(value);
}

function viewGetters(prototype: object) {
  return {
    buffer: getter<ArrayBufferLike>(prototype, 'buffer'),
    offset: getter<number>(prototype, 'byteOffset'),
    length: getter<number>(prototype, 'byteLength'),
  };
}

const typedArrayPrototype: Uint8Array = Object.getPrototypeOf(Uint8Array.prototype);
const typedArrayName = getter<string | undefined>(typedArrayPrototype, Symbol.toStringTag);
const elementCount = getter<number>(typedArrayPrototype, 'length');
const typedArray = viewGetters(typedArrayPrototype);
const dataView = viewGetters(DataView.prototype);

// Pages without cross-origin isolation have no SharedArrayBuffer.
const bufferLengths = [ArrayBuffer, globalThis.SharedArrayBuffer]
  .filter(Boolean)
  .map((type) => getter<number>(type.prototype, 'byteLength'));

export interface Span {
  readonly buffer: ArrayBufferLike;
  readonly offset: number;
  readonly length: number;
}

type Filled = { -readonly [Name in keyof Span]: Span[Name] };

export function isUint8Array(value: unknown): value is Uint8Array {
  return typedArrayName(value) === 'Uint8Array';
}

/** 0 for a detached array. */
export function lengthOf(bytes: Uint8Array): number {
  // Reading an element tells V8 the array's class, without which it does not inline the getter.
  return bytes[0] === undefined ? 0 : elementCount(bytes);
}

/** A detached typed array looks empty until a method is called. */
export function isAttached(bytes: Uint8Array): boolean {
  try {
    if (lengthOf(bytes) === 0) typedArrayPrototype.indexOf.call(bytes, 0);
    return true;
  } catch {
    return false;
  }
}

/**
 * The bytes that a buffer or view covers, in a new span unless one is given to fill.
 * A view left outside a shrunk buffer counts as detached.
 */
export function spanOf(value: unknown, span = {} as Filled): Span | 'detached' | 'not bytes' {
  return ArrayBuffer.isView(value) ? spanOfView(value, span) : spanOfBuffer(value, span);
}

/** The bytes of a span, or of a part of it, without a copy. */
export function viewOf(span: Span, start = 0, end = span.length): Uint8Array {
  return new Uint8Array(span.buffer, span.offset + start, end - start);
}

/** A new array for a cipher's result, or an error that says why there can be none. */
export function allocate(caller: string, size: number): Uint8Array {
  try {
    return new Uint8Array(size);
  } catch (cause) {
    const problem = `is too long here: no Uint8Array of ${size} bytes can be made`;
    throw argumentError(RangeError, caller, 'the message', problem, { cause });
  }
}

/** False for a SharedArrayBuffer. */
export function isUnshared(buffer: ArrayBufferLike): buffer is ArrayBuffer {
  try {
    return bufferLengths[0](buffer) >= 0;
  } catch {
    return false;
  }
}

/** Whether other threads may see these bytes. */
export function sharesMemory(bytes: Uint8Array): boolean {
  return !isUnshared(typedArray.buffer(bytes));
}

/** Whether two arrays have bytes in common, and start at different ones. */
export function overlapsPartly(a: Uint8Array, b: Uint8Array): boolean {
  const [lengthA, lengthB] = [lengthOf(a), lengthOf(b)];
  const ahead = typedArray.offset(b) - typedArray.offset(a);
  if (ahead === 0 || lengthA === 0 || lengthB === 0) return false;
  // Asking for a buffer is slow, so it comes last.
  return ahead < lengthA && -ahead < lengthB && typedArray.buffer(a) === typedArray.buffer(b);
}

function fill(span: Filled, buffer: ArrayBufferLike, offset: number, length: number): Span {
  span.buffer = buffer;
  span.offset = offset;
  span.length = length;
  return span;
}

function spanOfView(view: ArrayBufferView, span: Filled): Span | 'detached' {
  const read = typedArrayName(view) === undefined ? dataView : typedArray;
  try {
    // A detached DataView throws here.
    const length = read.length(view);
    if (length === 0 && read === typedArray && !isAttached(view as Uint8Array)) return 'detached';
    return fill(span, read.buffer(view), read.offset(view), length);
  } catch {
    return 'detached';
  }
}

function spanOfBuffer(value: unknown, span: Filled): Span | 'detached' | 'not bytes' {
  // The getters below throw for other values, which is slow, and a missing tag is an everyday input.
  if (typeof value !== 'object' || value === null) return 'not bytes';
  // Until V8 has optimised it, `for … of` would allocate an iterator in each call.
  for (let kind = 0; kind < bufferLengths.length; kind++) {
    let length: number;
    try {
      length = bufferLengths[kind](value);
    } catch {
      continue;
    }
    try {
      if (length === 0) new Uint8Array(value as ArrayBufferLike);
      return fill(span, value as ArrayBufferLike, 0, length);
    } catch {
      return 'detached';
    }
  }
  return 'not bytes';
}

/** Names a value's type for an error, and never its contents. */
export function typeName(value: unknown): string {
  if (value === undefined || value === null) return String(value);
  if (typeof value !== 'object') return `a ${typeof value}`;
  if (ArrayBuffer.isView(value)) {
    const name = typedArrayName(value) ?? 'DataView';
    return `${name.startsWith('I') ? 'an' : 'a'} ${name}`;
  }
  if (spanOf(value) !== 'not bytes') return 'an ArrayBuffer';
  return Array.isArray(value) ? 'an array' : 'an object';
}
