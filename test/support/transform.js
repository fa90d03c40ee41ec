import { createHash } from 'node:crypto';
import { transformSync, version } from 'esbuild';
import { VERSION, instrumented } from '../../tools/dev/instrument/loader.js';

export default {
  getCacheKey: (source, path, { configString, instrument }) =>
    createHash('sha1')
      .update([VERSION, version, configString, instrument, path, source].join('\0'))
      .digest('hex'),
  process(source, sourcefile) {
    const loader = sourcefile.endsWith('.txt') ? 'text' : 'ts';
    return transformSync(instrumented(source, sourcefile), {
      loader,
      sourcefile,
      format: 'esm',
      target: 'node20',
      sourcemap: true,
      supported: { 'import-attributes': true },
    });
  },
};
