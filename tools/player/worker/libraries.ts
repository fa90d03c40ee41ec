import { fetchNow } from './assets';

/** Runs a CommonJS library that lies beside the worker, and returns its exports. */
export function loadLibrary(file: string): unknown {
  const module = { exports: {} };
  // oxlint-disable-next-line typescript/no-implied-eval -- a module worker has no other synchronous loader
  new Function('module', 'exports', new TextDecoder().decode(fetchNow([file])))(module, module.exports);
  return module.exports;
}
