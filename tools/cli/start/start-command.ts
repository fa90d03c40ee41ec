import type * as Entries from '../entries';
import { loadBundle, saveCaches } from './launcher';
import { limitYoungGeneration } from './young-generation';

const [command = '', ...words] = process.argv.slice(2);
const language = words.some((word) => /\.ja[rd]$/i.test(word)) ? 'java' : 'script';
// The player's server runs no midlet, so its cache would be of no use to a headless run.
const job = command === 'run' && !words.includes('--headless') ? 'player' : command;
const kind = /^(run|player|test|pack|inspect|monkey|corpus|port|compare)$/.test(job)
  ? `${job}-${language}`
  : 'other';

// These commands run much code a little, and the V8 of Node 20 would spend half of their CPU time on optimising it.
// A code cache holds the flags that it was made with, so this comes before any is read.
if (/^(monkey|corpus)$/.test(command) && process.versions.v8.startsWith('11.'))
  (require('node:v8') as typeof import('node:v8')).setFlagsFromString('--interrupt-budget=500000');

const endLimit = kind === 'run-java' && process.versions.v8.startsWith('11.') ? limitYoungGeneration() : null;

void (loadBundle('./main.cjs', kind) as typeof Entries).commandLine().then(() => {
  endLimit?.();
  // A run that was refused has compiled too little to be worth keeping.
  if (process.exitCode === 0) saveCaches();
});
