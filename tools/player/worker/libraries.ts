/** Runs a CommonJS library that lies beside this file, and returns its exports. It serves the page too. */
export function loadLibrary(file: string): unknown {
  const request = new XMLHttpRequest();
  request.open('GET', new URL(file, import.meta.url), false);
  request.send();
  if (request.status !== 200) throw new Error(`The player could not load ${file}`);
  const module = { exports: {} };
  // oxlint-disable-next-line typescript/no-implied-eval -- a module has no other synchronous loader
  new Function('module', 'exports', request.responseText)(module, module.exports);
  return module.exports;
}
