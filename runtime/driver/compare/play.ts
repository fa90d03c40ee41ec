import { Explorer } from '../monkey/explorer';
import { hashPixels } from '../session/report';
import type { Session } from '../session/session';
import { checkSteps } from '../steps/check-steps';
import { stepsOfLog } from '../steps/recording';
import { StepFailure } from '../steps/step-failure';
import { StepRunner } from '../steps/step-runner';
import type { WrittenStep } from '../steps/steps';
import { formatDuration } from '../steps/units';

/** A midlet is left to itself for so long before the input begins. */
const OPENING_MS = 2000;

/** Something that a user or a test can see a midlet do. */
export interface Observation {
  readonly kind: 'frame' | 'output' | 'error';
  /** A frame's hash, or a line of standard output. An uncaught exception's message differs between the languages. */
  readonly value: string;
  readonly time: number;
}

/** Tells of each frame that differs from the one before, and of each uncaught exception. Give it the output too. */
export class OutputWatcher {
  #line = '';
  #session!: Session;
  #hash = '';
  #errors = 0;

  constructor(private readonly onObservation: (observation: Observation) => void) {}

  follow(session: Session): void {
    const [handset] = (this.#session = session).handsets;
    handset.onFrame.add(() => {
      const hash = hashPixels(handset.picture().pixels);
      if (hash !== this.#hash) this.#tell('frame', (this.#hash = hash));
    });
  }

  print(text: string): void {
    const lines = (this.#line + text).split('\n');
    this.#line = lines.pop()!;
    for (const line of lines) this.#tell('output', line);
  }

  /** Call it at the end, too. */
  noteErrors(): void {
    const [handset] = this.#session.handsets;
    const errors = handset.errorCount > this.#errors ? handset.errors.slice(this.#errors) : [];
    this.#errors += errors.length;
    for (const { message } of errors)
      this.onObservation({ kind: 'error', value: message, time: handset.phone.cpu.time });
  }

  #tell(kind: Observation['kind'], value: string): void {
    this.noteErrors();
    this.onObservation({ kind, value, time: this.#session.handsets[0].phone.cpu.time });
  }
}

/** Plays a session with the monkey's moves, through whatever the midlet throws. */
export class Play {
  /** What has been played, as a flow would say it. */
  readonly steps: WrittenStep[] = [];
  readonly #explorer: Explorer;
  readonly #runner: StepRunner;

  constructor(private readonly session: Session) {
    this.#explorer = new Explorer(session.handsets[0], session.kernel.seed);
    this.#runner = new StepRunner(session, {
      screenshot: () => null,
      readImage: () => new Uint8Array(),
      failOnError: false,
    });
  }

  /** It ends with the move that passes this time. With `stay`, no move is meant to end the midlet. */
  async until(time: number, stay = false): Promise<void> {
    const { session } = this;
    const opening = Math.min(time, OPENING_MS) - session.now;
    if (opening > 0) await this.#take({ wait: formatDuration(opening) });
    while (session.now < time && session.handsets[0].phone.state !== 'failed' && !(stay && session.ended)) {
      const before = session.now;
      await this.#take(this.#explorer.next(stay));
      if (session.now === before) await this.#take({ wait: '1ms' });
      if (session.now === before) await session.advance(1);
    }
  }

  /** A step that fails is written as the input that it gave. */
  async #take(step: WrittenStep): Promise<void> {
    const { session } = this;
    const [start, logged] = [session.now, session.log.length];
    try {
      await this.#runner.run(checkSteps([step]));
      this.steps.push(step);
    } catch (error) {
      if (!(error instanceof StepFailure)) throw error;
      const inputs = session.log.slice(logged).map((each) => ({ ...each, time: each.time - start }));
      this.steps.push(...stepsOfLog(inputs, session.now - start));
    }
  }
}
