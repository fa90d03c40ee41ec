import type * as Entries from '../entries';
import { optimiseLate } from './late-optimisation';
import { loadBundle, saveCaches } from './launcher';
import { limitYoungGeneration } from './young-generation';

const [command = '', ...words] = process.argv.slice(2);
const language = words.some((word) => /\.ja[rd]$/i.test(word)) ? 'java' : 'script';
// The player's server runs no midlet, so its cache would be of no use to a headless run.
const job = command === 'run' && !words.includes('--headless') ? 'player' : command;
const kind = /^(run|player|test|pack|inspect|monkey|corpus|port|compare)$/.test(job)
  ? `${job}-${language}`
  : 'other';

const isNode20 = process.versions.v8.startsWith('11.');
if (isNode20 && /^(run|test|monkey|corpus|compare)$/.test(job)) optimiseLate();
const endLimit = isNode20 && kind === 'run-java' ? limitYoungGeneration() : null;

void (loadBundle('./main.cjs', kind) as typeof Entries).commandLine().then(() => {
  endLimit?.();
  // A run that was refused has compiled too little to be worth keeping.
  if (process.exitCode === 0) saveCaches();
});
