import type { Plugin } from 'esbuild';

export const instrumenting: Plugin;
