import type * as Entries from '../entries';
import { loadBundle, saveCaches } from './launcher';

const [command = '', ...words] = process.argv.slice(2);
const language = words.some((word) => /\.ja[rd]$/i.test(word)) ? 'java' : 'script';
// The player's server runs no midlet, so its cache would be of no use to a headless run.
const job = command === 'run' && !words.includes('--headless') ? 'player' : command;
const kind = /^(run|player|test|pack|inspect|monkey|port|compare)$/.test(job)
  ? `${job}-${language}`
  : 'other';

void (loadBundle('./main.cjs', kind) as typeof Entries).commandLine().then(() => {
  // A run that was refused has compiled too little to be worth keeping.
  if (process.exitCode === 0) saveCaches();
});
