import { TimerTask } from 'softkey/midp';

/** A `TimerTask` that calls a function. */
export class Task extends TimerTask {
  constructor(private readonly action: () => void) {
    super();
  }

  run(): void {
    this.action();
  }
}
