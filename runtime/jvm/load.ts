import { Spotlet, spotletRunning } from '#api/com/sun/kjava/Spotlet';
import { MIDlet } from '#api/javax/microedition/midlet/MIDlet';
import { type Blocking, InputError, type Phone, andThen } from '#kernel';
import { isValidName } from './classes/descriptors';
import { tagArray } from './machine/arrays';
import { Machine } from './machine/machine';
import { instantiate } from './natives/ClassObject';

/** Starts a Java machine on a phone, and makes the MIDlet of its JAR that has this name. */
export function loadJavaMidlet(phone: Phone, className: string): Blocking<MIDlet> {
  const machine = phone.service(Machine);
  const name = className.replaceAll('.', '/');
  if (!isValidName(name) || !machine.loader.knows(name))
    throw new InputError(`the JAR has no class ${className}`);
  const type = machine.loader.load(name);
  const root: unknown = machine.constructorOf(type.root);
  const main = type.methods.get('main.([Ljava/lang/String;)V');
  if (root === Spotlet && main?.isStatic) {
    const words = tagArray([], machine.loader.load('[Ljava/lang/String;'));
    return spotletRunning(() =>
      andThen(machine.statics.initialise(type), () => machine.threads.call(main, [words])),
    );
  }
  if (type.file === null || (root !== MIDlet && root !== Spotlet) || type.isAbstract) {
    throw new InputError(`${className} is not a MIDlet that can be started`);
  }
  if (type.methods.get('<init>.()V')?.isStatic !== false) {
    throw new InputError(`${className} has no constructor without arguments`);
  }
  return instantiate(type) as Blocking<MIDlet>;
}
