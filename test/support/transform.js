import { transformSync } from 'esbuild';

export default {
  process(source, sourcefile) {
    const loader = sourcefile.endsWith('.txt') ? 'text' : 'ts';
    return transformSync(source, {
      loader,
      sourcefile,
      format: 'esm',
      target: 'node20',
      sourcemap: true,
      supported: { 'import-attributes': true },
    });
  },
};
