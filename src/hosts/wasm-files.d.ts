// What edge hosts give for an imported .wasm file: workerd for the first form, and Next.js, Vercel and
// Nitro for the second.

declare module '*.wasm' {
  const compiled: WebAssembly.Module;
  export default compiled;
}

declare module '*.wasm?module' {
  const compiled: WebAssembly.Module;
  export default compiled;
}
