// Lets jest read TypeScript.
const { transformSync } = require('esbuild');

exports.process = (source, sourcefile) =>
  transformSync(source, { loader: 'ts', format: 'cjs', sourcefile, sourcemap: true });
