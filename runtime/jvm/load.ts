import { MIDlet } from '#api/javax/microedition/midlet/MIDlet';
import { type Blocking, InputError, type Phone, andThen } from '#kernel';
import { ApiBridge } from './bridge/bridge';
import { isValidName } from './classfile/descriptors';
import { CompilerOptions, TieredCompiler } from './compiler';
import './recipes';
import './rollback';
import { tagArray } from './vm/arrays';
import { yieldInWaitingLoops } from './vm/ideal-yields';
import { Machine } from './vm/machine';
import { instantiate } from './vm/ClassObject';

export { FieldBrowser, type Variable, type Variables } from './field-browser';

export { Counters } from './counters/counters';
export type { Guard } from './counters/guards';
export { recordCoverage } from './coverage';
export type { Machine };

export function startMachine(phone: Phone): Machine {
  return new Machine(phone, new ApiBridge(), new TieredCompiler(phone.kernel.shared(CompilerOptions)));
}

/** Starts a Java machine on a phone, and makes the MIDlet of its JAR that has this name. `attach` sees the machine first. */
export function loadJavaMidlet(
  phone: Phone,
  className: string,
  attach?: (machine: Machine) => void,
): Blocking<MIDlet> {
  const machine = startMachine(phone);
  attach?.(machine);
  if (phone.cpu.isIdeal) yieldInWaitingLoops(machine);
  const name = className.replaceAll('.', '/');
  if (!isValidName(name) || !machine.loader.knows(name))
    throw new InputError(`the JAR has no class ${className}`);
  const type = machine.loader.load(name);
  const root = machine.layouts.constructorOf(type.root);
  const fromMain = type.root.api?.fromMain;
  const main = type.methods.get('main.([Ljava/lang/String;)V');
  if (fromMain !== undefined && main?.isStatic) {
    const words = tagArray([], machine.loader.load('[Ljava/lang/String;'));
    return fromMain(() =>
      andThen(machine.statics.initialise(type), () => machine.threads.call(main, [words])),
    ) as MIDlet;
  }
  if (type.file === null || !(root === MIDlet || root?.prototype instanceof MIDlet) || type.isAbstract) {
    throw new InputError(`${className} is not a MIDlet that can be started`);
  }
  if (type.methods.get('<init>.()V')?.isStatic !== false) {
    throw new InputError(`${className} has no constructor without arguments`);
  }
  return instantiate(type) as Blocking<MIDlet>;
}
