import type { MessagePort } from 'node:worker_threads';
import { InputError } from '#kernel/input-error';
import type { Case } from './case';
import type { CaseReply } from './pool';
import { runCase } from './run-case';

/** The worker thread's side of `softkey test`. */
export function serveCases(port: MessagePort, warm: () => void): void {
  const reply = (message: CaseReply): void => port.postMessage(message);
  port.on('message', (testCase: Case) => {
    runCase(testCase).then(
      (outcome) => {
        warm();
        reply({ outcome });
      },
      (error: Error) =>
        reply(error instanceof InputError ? { badInput: error.message } : { crash: String(error.stack) }),
    );
  });
}
