import { MIDlet } from '#api/javax/microedition/midlet/MIDlet';
import { type Blocking, InputError, type Phone } from '#kernel';
import { isValidName } from './classes/descriptors';
import { Machine } from './machine/machine';
import { instantiate } from './natives/ClassObject';

/** Starts a Java machine on a phone, and makes the MIDlet of its JAR that has this name. */
export function loadJavaMidlet(phone: Phone, className: string): Blocking<MIDlet> {
  const machine = phone.service(Machine);
  const name = className.replaceAll('.', '/');
  if (!isValidName(name) || !machine.loader.knows(name))
    throw new InputError(`the JAR has no class ${className}`);
  const type = machine.loader.load(name);
  if (type.file === null || machine.constructorOf(type.root) !== (MIDlet as unknown) || type.isAbstract) {
    throw new InputError(`${className} is not a MIDlet that can be started`);
  }
  if (type.methods.get('<init>.()V')?.isStatic !== false) {
    throw new InputError(`${className} has no constructor without arguments`);
  }
  return instantiate(type) as Blocking<MIDlet>;
}
