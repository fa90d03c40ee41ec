// The command sets ThreadReference (11), ThreadGroupReference (12) and StackFrame (16).
import type { StackFrame } from '#jvm/vm/stack-frame';
import { type PhoneThread, running } from '#kernel';
import { receiverOf } from '../call-stacks';
import { THREAD_GROUP } from '../mirrors';
import { ErrorCode, type PacketReader, type PacketWriter, demand } from '../packets';
import { type Cell, isPrimitive, slotCell, storeValue, writeObject, writeValue } from '../values';
import type { Command, Commands, Target } from './command';

enum ThreadStatus {
  ZOMBIE = 0,
  RUNNING = 1,
  MONITOR = 3,
  WAIT = 4,
}

function onThread(reply: (thread: PhoneThread, out: PacketWriter, target: Target) => unknown): Command {
  return (input, out, target) => reply(target.mirrors.thread(input.id()), out, target);
}

/** The outermost first. A frame's ID is its place in this list, counted from 1. */
function framesOf(thread: PhoneThread, { watcher, suspension, mirrors }: Target): readonly StackFrame[] {
  demand(suspension.holdsPhone, ErrorCode.THREAD_NOT_SUSPENDED);
  const frames = watcher.stacks.get(thread)?.frames ?? [];
  // A thread that waits for the lock of a synchronized method has yet to run its first instruction.
  const [waiting] = thread.entering === null ? [] : mirrors.machine.threads.framesOf(thread);
  return waiting === undefined || waiting === frames.at(-1) ? frames : [...frames, waiting];
}

function readFrame(input: PacketReader, target: Target): StackFrame {
  const frame = framesOf(target.mirrors.thread(input.id()), target)[input.id() - 1];
  demand(frame, ErrorCode.INVALID_FRAMEID);
  return frame;
}

/** Reads a slot's number and the tag of its value. */
function readVariable(input: PacketReader, { slots, body }: StackFrame): Cell {
  const [slot, tag] = [input.int(), String.fromCharCode(input.byte())];
  demand(slot >= 0 && slot + (tag === 'J' ? 1 : 0) < body.hiddenSlot, ErrorCode.INVALID_SLOT);
  return slotCell(slots, slot, tag);
}

function statusOf(thread: PhoneThread, { watcher }: Target): ThreadStatus {
  if (!watcher.stacks.has(thread)) return ThreadStatus.ZOMBIE;
  if (thread.entering !== null) return ThreadStatus.MONITOR;
  return thread === running.thread || thread.preempted ? ThreadStatus.RUNNING : ThreadStatus.WAIT;
}

const name = onThread((thread, out) => out.string(thread.name));
const suspend = onThread((thread, _, { suspension }) => suspension.suspend([thread]));
const resume = onThread((thread, _, { suspension }) => suspension.resume(thread));
const status = onThread((thread, out, target) =>
  out.int(statusOf(thread, target)).int(Math.sign(target.suspension.countOf(thread))),
);
const threadGroup = onThread((_, out, { mirrors }) => out.id(mirrors.idOf(THREAD_GROUP)));
const frameCount = onThread((thread, out, target) => out.int(framesOf(thread, target).length));
const suspendCount = onThread((thread, out, { suspension }) => out.int(suspension.countOf(thread)));

const frames: Command = (input, out, target) => {
  const all = [...framesOf(target.mirrors.thread(input.id()), target).entries()].reverse();
  const [first, count] = [input.int(), input.int()];
  demand(first >= 0 && first + Math.max(count, 0) <= all.length, ErrorCode.INVALID_INDEX);
  out.list(all.slice(first, count < 0 ? undefined : first + count), ([index, { body, offset }]) =>
    target.mirrors.writeLocation(out.id(index + 1), body.method, offset),
  );
};

const groupName: Command = (_, out) => out.string('main');
const groupParent: Command = (_, out) => out.id(0);
const groupChildren: Command = (_, out, { mirrors, watcher }) =>
  out.list(watcher.stacks.keys(), (thread) => out.id(mirrors.idOf(thread))).int(0);

const getVariables: Command = (input, out, target) => {
  const frame = readFrame(input, target);
  out.list(
    input.list(() => readVariable(input, frame)),
    (cell) => writeValue(out, target.mirrors, cell),
  );
};

const setVariables: Command = (input, _, target) => {
  const frame = readFrame(input, target);
  input.list(() => {
    const cell = readVariable(input, frame);
    const holdsObject = frame.code.referencesAt(frame.offset).includes(cell.key as number);
    demand(holdsObject !== isPrimitive(cell.descriptor), ErrorCode.TYPE_MISMATCH);
    storeValue(input, target.mirrors, cell);
  });
};

const thisObject: Command = (input, out, target) =>
  writeObject(out, target.mirrors, receiverOf(readFrame(input, target)));

export const THREAD_COMMANDS: Commands = {
  '11.1': name,
  '11.2': suspend,
  '11.3': resume,
  '11.4': status,
  '11.5': threadGroup,
  '11.6': frames,
  '11.7': frameCount,
  '11.12': suspendCount,
  '12.1': groupName,
  '12.2': groupParent,
  '12.3': groupChildren,
  '16.1': getVariables,
  '16.2': setVariables,
  '16.3': thisObject,
};
