// The command sets VirtualMachine (1) and EventRequest (15).
import { APIS } from '#api/catalog';
import { javaString } from '#api/java/lang/JavaString';
import { listedClasses } from '#api/listing';
import { classNameIn, descriptorOf, isValidName } from '#jvm/classfile/descriptors';
import { JavaClass } from '#jvm/link/java-class';
import { THREAD_GROUP } from '../mirrors';
import { ID_BYTES } from '../packets';
import { EventKind, EventRequest } from '../requests';
import { type Command, type Commands, accept } from './command';
import { statusOf } from './types';

/** The places in the reply of `CapabilitiesNew` that are true. */
const CAPABILITIES = {
  watchFieldModification: 0,
  watchFieldAccess: 1,
  getBytecodes: 2,
  useInstanceFilters: 11,
  requestVMDeathEvent: 13,
};

function capabilities(count: number): Command {
  return (_, out) => {
    for (let index = 0; index < count; index++) out.byte(Object.values(CAPABILITIES).includes(index));
  };
}

/** Loading runs no code, so every class counts as loaded from the start, and no breakpoint has to be deferred. */
function allClasses(withGeneric: boolean): Command {
  return (_, out, { mirrors }) => {
    const { loader } = mirrors.machine;
    const names = APIS.flatMap((api) => (api.isOn(loader.profile) ? listedClasses(api.signatures) : []));
    const api = names.map((name) => loader.tryLoad(name)).filter((type) => type instanceof JavaClass);
    out.list(new Set([...loader.jarClasses, ...api]), (type) => {
      mirrors.writeType(out, type).string(descriptorOf(type.name));
      if (withGeneric) out.string('');
      out.int(statusOf(type));
    });
  };
}

const classesBySignature: Command = (input, out, { mirrors }) => {
  const name = classNameIn(input.string());
  const type = isValidName(name) && mirrors.machine.loader.tryLoad(name);
  out.list(type instanceof JavaClass ? [type] : [], (each) =>
    mirrors.writeType(out, each).int(statusOf(each)),
  );
};

const version: Command = (_, out) => out.string('Softkey').int(1).int(6).string('1.6.0').string('Softkey');
const allThreads: Command = (_, out, { mirrors, watcher }) =>
  out.list(watcher.stacks.keys(), (thread) => out.id(mirrors.idOf(thread)));
const topLevelThreadGroups: Command = (_, out, { mirrors }) => out.int(1).id(mirrors.idOf(THREAD_GROUP));
const dispose: Command = (_input, _out, target) => target.detach();
const idSizes: Command = (_, out) =>
  out.int(ID_BYTES).int(ID_BYTES).int(ID_BYTES).int(ID_BYTES).int(ID_BYTES);
const suspend: Command = (_input, _out, { suspension, watcher }) => suspension.suspend(watcher.stacks.keys());
const resume: Command = (_input, _out, { suspension }) => suspension.resumeAll();
const createString: Command = (input, out, { mirrors }) => out.id(mirrors.idOf(javaString(input.string())));
const classPaths: Command = (_, out) => out.string('').int(0).int(0);

const exit: Command = (_input, _out, { mirrors, requests, suspension }) => {
  requests.clear();
  suspension.clear();
  mirrors.machine.phone.stop('destroyed');
};

const setRequest: Command = (input, out, target) => {
  const { mirrors, requests } = target;
  const request = new EventRequest(
    target.nextId(),
    input,
    mirrors,
    (thread) => target.watcher.stacks.get(thread)?.frames ?? [],
  );
  requests.set(request.id, request);
  target.watcher.update();
  out.int(request.id);
};

const clearRequest: Command = (input, _, { requests, watcher }) => {
  input.byte();
  requests.delete(input.int());
  watcher.update();
};

const clearAllBreakpoints: Command = (_input, _out, { requests, watcher }) => {
  for (const { id, kind } of requests.values()) if (kind === EventKind.BREAKPOINT) requests.delete(id);
  watcher.update();
};

export const MACHINE_COMMANDS: Commands = {
  '1.1': version,
  '1.2': classesBySignature,
  '1.3': allClasses(false),
  '1.4': allThreads,
  '1.5': topLevelThreadGroups,
  '1.6': dispose,
  '1.7': idSizes,
  '1.8': suspend,
  '1.9': resume,
  '1.10': exit,
  '1.11': createString,
  '1.12': capabilities(7),
  '1.13': classPaths,
  // DisposeObjects, HoldEvents and ReleaseEvents.
  '1.14': accept,
  '1.15': accept,
  '1.16': accept,
  '1.17': capabilities(32),
  '1.20': allClasses(true),
  '15.1': setRequest,
  '15.2': clearRequest,
  '15.3': clearAllBreakpoints,
};
