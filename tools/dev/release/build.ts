// `npm run build`: everything in `dist`. With `--quick`, only what the command and the test API need.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { buildMidlet } from '#tools/build/project';
import { BUILT_IN } from '#tools/node/open-midlet';
import { licencesOf } from '#tools/player/site/licences';
import { instrumenting } from '../instrument/loader.js';
import { bundleForNode } from './node-bundles';
import { SCHEMAS } from './schemas';
import { writeJar } from '#suite/pack';

rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/midlets', { recursive: true });
writeFileSync('dist/licences.txt', licencesOf(await bundleForNode(), []));
for (const [name, schema] of Object.entries(SCHEMAS))
  writeFileSync(`dist/${name}`, JSON.stringify(schema, null, 2));
for (const name of BUILT_IN.filter((each) => existsSync(`midlets/${each}/midlet.json`))) {
  const { suite } = await buildMidlet(`midlets/${name}`);
  writeFileSync(`dist/midlets/${name}.jar`, await writeJar(suite));
}
if (!process.argv.includes('--quick')) {
  await (await import('#tools/player/bundle')).bundlePlayer('dist/player', instrumenting);
  execFileSync(
    process.execPath,
    ['node_modules/typescript/bin/tsc', '-p', 'tools/dev/release/tsconfig.types.json'],
    { stdio: 'inherit' },
  );
}
