import { afterRestoring } from '#checkpoint/recipes';
import type { Blocking } from '#kernel';
import { Mark, type MethodBody } from '../ir/method-body';
import type { Machine } from './machine';
import type { StackFrame } from './stack-frame';

/**
 * Is told of a frame before it runs an instruction. It may read and change the frame's slots. If it returns
 * a phone promise, all the thread's frames are saved before the run goes on.
 */
export type Probe = (frame: StackFrame) => Blocking<void>;

/** Calls that can make a thread wait before an instruction. They cost no phone time, and their instructions are always interpreted. */
export class Probes {
  readonly #byBody = new Map<MethodBody, Map<number, Probe>>();

  static {
    afterRestoring(this, (probes) => {
      for (const [body, byOffset] of probes.#byBody)
        for (const offset of byOffset.keys()) body.marks[offset] |= Mark.PROBE;
    });
  }

  constructor(private readonly machine: Machine) {}

  set(body: MethodBody, offset: number, probe: Probe): void {
    this.#byBody.set(body, (this.#byBody.get(body) ?? new Map<number, Probe>()).set(offset, probe));
    body.marks[offset] |= Mark.PROBE;
    if (body.feedback.isCompiled) this.machine.discardCompiledCode();
  }

  clear(body: MethodBody, offset: number): void {
    this.#byBody.get(body)?.delete(offset);
    body.marks[offset] &= ~Mark.PROBE;
  }

  fire(frame: StackFrame): Blocking<void> {
    return this.#byBody.get(frame.body)!.get(frame.offset)!(frame);
  }
}
