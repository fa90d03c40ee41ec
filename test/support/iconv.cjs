// iconv-lite is an ES module, which jest cannot `require`. The build bundles it in the same way.
const { outputFiles } = require('esbuild').buildSync({
  stdin: { contents: "export * from 'iconv-lite';", resolveDir: __dirname },
  bundle: true,
  platform: 'node',
  format: 'cjs',
  write: false,
});
require('node:vm').compileFunction(outputFiles[0].text, ['module', 'require'])(module, require);
