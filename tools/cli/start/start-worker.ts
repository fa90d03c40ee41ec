import { parentPort, workerData } from 'node:worker_threads';
import type * as Entries from '../entries';
import { loadBundle, saveCaches } from './launcher';

void (loadBundle('./main.cjs', workerData) as typeof Entries).worker(workerData, parentPort!, saveCaches);
