import { CompilerOptions } from '#jvm/compiler';
import type { Machine } from '#jvm/vm/machine';
import { observe } from '#jvm/vm/observer';
import { currentThread } from '#kernel';
import type { Commands, Target } from './commands/command';
import { MACHINE_COMMANDS } from './commands/machine';
import { OBJECT_COMMANDS } from './commands/objects';
import { THREAD_COMMANDS } from './commands/threads';
import { TYPE_COMMANDS } from './commands/types';
import type { Link, LinkMessage } from './link';
import { Mirrors } from './mirrors';
import { ErrorCode, JdwpError, PacketReader, PacketWriter, REPLY_FLAG, demand } from './packets';
import { EventKind, type EventRequest, type JavaEvent, SuspendPolicy } from './requests';
import { Suspension } from './suspension';
import { type Listener, Watcher } from './watcher';

const COMMANDS: Commands = { ...MACHINE_COMMANDS, ...TYPE_COMMANDS, ...OBJECT_COMMANDS, ...THREAD_COMMANDS };
/** Command 100 of set 64. */
const COMPOSITE_EVENT = (64 << 8) | 100;
/** How often an idle phone looks for commands, in real milliseconds. */
const POLL_MS = 20;

/** The event that is sent, and the request for it. The start and the end of the machine need none. */
type Match = readonly [JavaEvent, Pick<EventRequest, 'id' | 'policy'>];

/** The machine's side of JDWP. It answers commands in the midst of the run, and suspends it by not returning. */
export class Agent implements Listener, Target {
  readonly requests = new Map<number, EventRequest>();
  readonly suspension = new Suspension();
  mirrors!: Mirrors;
  watcher!: Watcher;
  #timer: ReturnType<typeof setInterval> | undefined;
  #isAttached = false;
  #lastId = 0;

  constructor(private readonly link: Link) {}

  /** Takes the machine of each launch. The first waits for a debugger, and then for it to resume. */
  attach(machine: Machine): void {
    const isFirst = this.#timer === undefined;
    // Compiled code keeps no frames, and drops the variables that it has done with.
    machine.phone.kernel.shared(CompilerOptions).patience = Infinity;
    if (isFirst) this.mirrors = new Mirrors(machine);
    else this.watcher.reportEndedThreads();
    this.mirrors.machine = machine;
    observe(machine, (this.watcher = new Watcher(this.mirrors, this)));
    this.watcher.update();
    const thread = currentThread();
    this.watcher.stackOf(thread);
    if (!isFirst) return;
    this.#timer = setInterval(() => this.poll(), POLL_MS);
    (this.#timer as { unref?(): void }).unref?.();
    let messages: LinkMessage[] = [];
    while (messages.length === 0) messages = this.link.receive(true);
    this.#receive(messages.splice(0, 1));
    this.#send([
      [
        { kind: EventKind.VM_START, thread },
        { id: 0, policy: SuspendPolicy.ALL },
      ],
    ]);
    this.#receive(messages);
    this.#standStill();
  }

  nextId(): number {
    return ++this.#lastId;
  }

  report(events: readonly JavaEvent[]): void {
    const matches = this.#match(events);
    if (matches.length === 0) return;
    this.#send(matches);
    this.#standStill();
  }

  poll(): void {
    this.watcher.reportEndedThreads();
    this.#receive(this.link.receive(false));
    this.#standStill();
  }

  /** Forgets all that the debugger asked for, and lets the phone run on. */
  detach(): void {
    this.#isAttached = false;
    this.requests.clear();
    this.suspension.clear();
    this.watcher.update();
  }

  /** Tells the debugger that the run is over. */
  close(): void {
    clearInterval(this.#timer);
    if (!this.#isAttached) return;
    const event = { kind: EventKind.VM_DEATH, thread: null };
    this.#send([...this.#match([event]), [event, { id: 0, policy: SuspendPolicy.NONE }]]);
    this.#standStill();
  }

  #match(events: readonly JavaEvent[]): Match[] {
    const matches: Match[] = [];
    for (const event of events) {
      for (const request of this.requests.values())
        if (request.kind === event.kind && request.accepts(event)) matches.push([event, request]);
    }
    return matches;
  }

  #send(matches: readonly Match[]): void {
    const { mirrors, suspension } = this;
    const policy: SuspendPolicy = Math.max(...matches.map(([, request]) => request.policy));
    const out = new PacketWriter().byte(policy);
    out.list(matches, ([{ kind, thread, frame, writeDetails }, { id }]) => {
      out.byte(kind).int(id);
      if (thread !== null) out.id(mirrors.idOf(thread));
      if (frame !== undefined) mirrors.writeLocation(out, frame.body.method, frame.offset);
      writeDetails?.(out);
    });
    const [[{ thread }]] = matches;
    if (policy === SuspendPolicy.ALL) suspension.suspend(this.watcher.stacks.keys());
    else if (policy === SuspendPolicy.EVENT_THREAD && thread !== null) suspension.suspend([thread]);
    this.link.send(out.finish(this.nextId(), 0, COMPOSITE_EVENT));
  }

  #standStill(): void {
    while (this.suspension.holdsPhone) this.#receive(this.link.receive(true));
  }

  #receive(messages: readonly LinkMessage[]): void {
    for (const message of messages) {
      if (message === 'attached') this.#isAttached = true;
      else if (message === 'detached') this.detach();
      else this.#answer(new PacketReader(message));
    }
  }

  #answer(input: PacketReader): void {
    const [, id, flags, set, number] = [input.int(), input.int(), input.byte(), input.byte(), input.byte()];
    if (flags & REPLY_FLAG) return;
    let [out, code] = [new PacketWriter(), 0];
    try {
      const command = COMMANDS[`${set}.${number}`];
      demand(command, ErrorCode.NOT_IMPLEMENTED);
      command(input, out, this);
    } catch (error) {
      // Nothing may be thrown from here, since the midlet's code is beneath on the host's stack.
      [out, code] = [new PacketWriter(), error instanceof JdwpError ? error.code : ErrorCode.INTERNAL];
    }
    this.link.send(out.finish(id, REPLY_FLAG, code));
  }
}
