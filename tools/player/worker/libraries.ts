const loaded = new Map<string, unknown>();

/** Runs a CommonJS library that lies beside this file, and returns its exports. It serves the page too. */
export function loadLibrary(file: string): unknown {
  if (loaded.has(file)) return loaded.get(file);
  const request = new XMLHttpRequest();
  request.open('GET', new URL(file, import.meta.url), false);
  request.send();
  if (request.status !== 200) throw new Error(`The player could not load ${file}`);
  const module = { exports: {} };
  // oxlint-disable-next-line typescript/no-implied-eval -- a module has no other synchronous loader
  new Function('module', 'exports', 'require', request.responseText)(module, module.exports, loadLibrary);
  loaded.set(file, module.exports);
  return module.exports;
}
