import { hasEnded } from '#api/java/lang/Thread';
import type { Throwable } from '#api/java/lang/Throwable';
import type { Instruction } from '#jvm/classfile/instructions';
import { Op } from '#jvm/classfile/opcodes';
import { Mark, type MethodBody } from '#jvm/ir/method-body';
import { slotCount } from '#jvm/ir/types';
import type { JavaField } from '#jvm/link/members';
import type { Observer } from '#jvm/vm/observer';
import type { StackFrame } from '#jvm/vm/stack-frame';
import { type PhoneThread, currentThread } from '#kernel';
import { CallStack } from './call-stacks';
import type { Mirrors } from './mirrors';
import type { PacketWriter } from './packets';
import { EventKind, type EventRequest, type JavaEvent } from './requests';
import { slotCell, writeObject, writeValue } from './values';

/** How many calls and turns of loops pass between two looks for commands. */
const POLL_STRIDE = 2000;
const VOID_TAG = 'V'.charCodeAt(0);

export interface Listener {
  readonly requests: ReadonlyMap<number, EventRequest>;
  /** Takes events that happened at one place, and returns when the phone may go on. */
  report(events: readonly JavaEvent[]): void;
  poll(): void;
}

function isReturn({ opcode }: Instruction): boolean {
  return opcode >= Op.IRETURN && opcode <= Op.RETURN;
}

function fieldOf(body: MethodBody, at: Instruction): JavaField | null {
  const link = at.opcode >= Op.GETSTATIC && at.opcode <= Op.PUTFIELD ? body.link(at) : null;
  return link?.kind === 'field' ? link.field : null;
}

/** Turns what the machine does into events. It marks only the instructions at which one that is wanted can happen. */
export class Watcher implements Observer {
  /** The threads that have run Java code, and have not ended. */
  readonly stacks = new Map<PhoneThread, CallStack>();
  readonly #bodies: MethodBody[] = [];
  #wanted = new Set<EventKind>();
  #untilPoll = POLL_STRIDE;

  constructor(
    private readonly mirrors: Mirrors,
    private readonly listener: Listener,
  ) {}

  prepare(body: MethodBody): void {
    this.#bodies.push(body);
    this.#mark(body);
  }

  /** Call it when the requests have changed. */
  update(): void {
    this.#wanted = new Set([...this.listener.requests.values()].map(({ kind }) => kind));
    for (const body of this.#bodies) this.#mark(body);
  }

  stackOf(thread: PhoneThread): CallStack {
    let stack = this.stacks.get(thread);
    if (stack !== undefined) return stack;
    this.reportEndedThreads();
    this.stacks.set(thread, (stack = new CallStack()));
    this.listener.report([{ kind: EventKind.THREAD_START, thread }]);
    return stack;
  }

  reportEndedThreads(): void {
    for (const thread of this.stacks.keys()) {
      if (!hasEnded(thread)) continue;
      this.stacks.delete(thread);
      this.listener.report([{ kind: EventKind.THREAD_DEATH, thread }]);
    }
  }

  before(frame: StackFrame): void {
    const thread = currentThread();
    const stack = this.stackOf(thread);
    const isEntry = stack.arrive(frame);
    const at = frame.body.instructions[frame.offset]!;
    const events: JavaEvent[] = [];
    const add = (kind: EventKind, more?: Partial<JavaEvent>): void => {
      if (this.#wanted.has(kind)) events.push({ kind, thread, frame, ...more });
    };
    if (isEntry) add(EventKind.METHOD_ENTRY);
    add(EventKind.SINGLE_STEP);
    add(EventKind.BREAKPOINT);
    const field = fieldOf(frame.body, at);
    if (field !== null) this.#addFieldUse(frame, at, field, add);
    if (isReturn(at)) {
      add(EventKind.METHOD_EXIT);
      add(EventKind.METHOD_EXIT_WITH_RETURN_VALUE, {
        writeDetails: (out) => this.#writeTop(out, frame, frame.body.method.signature.result),
      });
    }
    if (events.length > 0) this.listener.report(events);
    if (--this.#untilPoll === 0) {
      this.#untilPoll = POLL_STRIDE;
      this.listener.poll();
    }
    if (isReturn(at)) stack.frames.pop();
  }

  thrown(error: Throwable, innermost: StackFrame): void {
    const frame = innermost.status === 'entering' ? innermost.caller : innermost;
    if (frame === null) return;
    const thread = currentThread();
    const stack = this.stackOf(thread);
    stack.arrive(frame);
    if (stack.leaving !== error && this.#wanted.has(EventKind.EXCEPTION)) {
      const [catcher, handler] = stack.catcherOf(error) ?? [null, 0];
      const writeDetails = (out: PacketWriter): void => {
        writeObject(out, this.mirrors, error);
        this.mirrors.writeLocation(out, catcher && catcher.body.method, handler);
      };
      const isCaught = catcher !== null;
      this.listener.report([
        { kind: EventKind.EXCEPTION, thread, frame, object: error, isCaught, writeDetails },
      ]);
    }
    stack.unwind(error, frame);
  }

  #addFieldUse(
    frame: StackFrame,
    { opcode }: Instruction,
    field: JavaField,
    add: (kind: EventKind, more: Partial<JavaEvent>) => void,
  ): void {
    const { mirrors } = this;
    const { descriptor } = field.info;
    const isPut = opcode === Op.PUTFIELD || opcode === Op.PUTSTATIC;
    const object = field.isStatic ? null : frame.slots[frame.top - 1 - (isPut ? slotCount(descriptor) : 0)];
    if (object === null && !field.isStatic) return;
    const writeDetails = (out: PacketWriter): void => {
      mirrors.writeType(out, field.owner).id(mirrors.idOf(field));
      writeObject(out, mirrors, object);
      if (isPut) this.#writeTop(out, frame, descriptor);
    };
    add(isPut ? EventKind.FIELD_MODIFICATION : EventKind.FIELD_ACCESS, { field, object, writeDetails });
  }

  /** Writes the value on the top of a frame's operand stack. */
  #writeTop(out: PacketWriter, { slots, top }: StackFrame, descriptor: string): void {
    if (descriptor === 'V') out.byte(VOID_TAG);
    else writeValue(out, this.mirrors, slotCell(slots, top - slotCount(descriptor), descriptor));
  }

  /** Entries and returns keep the call stacks, and the headers of loops let a busy thread be paused. */
  #mark(body: MethodBody): void {
    const { mirrors } = this;
    const { marks, method } = body;
    const requests = [...this.listener.requests.values()];
    const id = mirrors.idOf(method);
    const breakpoints = requests.map(({ location }) => location?.method === id && location.offset);
    const fields = requests.map(({ field }) => field).filter((field) => field !== 0);
    for (const at of body.instructions) {
      if (at === undefined) continue;
      const { offset } = at;
      const isWanted =
        this.#wanted.has(EventKind.SINGLE_STEP) ||
        offset === 0 ||
        isReturn(at) ||
        marks[offset] & Mark.SAFEPOINT ||
        breakpoints.includes(offset) ||
        (fields.length > 0 && fields.includes(mirrors.idOf(fieldOf(body, at))));
      marks[offset] = isWanted ? marks[offset] | Mark.OBSERVED : marks[offset] & ~Mark.OBSERVED;
    }
  }
}
