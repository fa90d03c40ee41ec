// How a checkpoint finds the machine's classes, members and code again. Compiled code and feedback are left behind.
import { JavaString, javaString } from '#api/java/lang/JavaString';
import { textOf } from '#api/java/lang/text';
import { afterRestoring, rebuildInstances, recipe } from '#checkpoint/recipes';
import type { Profile, Resources } from '#kernel';
import { MethodBody, bodyOf } from './ir/method-body';
import { ClassLoader } from './link/class-loader';
import { JavaClass } from './link/java-class';
import { JavaField, JavaMethod, memberKey } from './link/members';
import { ApiAccessor } from './link/resolution';
import { Executable } from './vm/executable';
import { Machine } from './vm/machine';
import { observe } from './vm/observer';

function loaderOf(suite: Resources, profile: Profile, ...initialised: string[]): ClassLoader {
  const loader = new ClassLoader(suite, profile);
  for (const name of initialised) loader.load(name).uninitialised = false;
  return loader;
}

function classNamed(loader: ClassLoader, name: string): JavaClass {
  return loader.load(name);
}

/** The class of an object of the API that midlets know only by its interfaces. */
function unlistedClass(name: string, parent: JavaClass, ...interfaces: JavaClass[]): JavaClass {
  return new JavaClass(parent.loader, name, { flags: 0, parent, interfaces });
}

function methodOf(owner: JavaClass, key: string): JavaMethod {
  return owner.methods.get(key)!;
}

function fieldOf(owner: JavaClass, key: string): JavaField {
  return owner.fields.get(key)!;
}

function accessorOf(...parts: ConstructorParameters<typeof ApiAccessor>): ApiAccessor {
  return new ApiAccessor(...parts);
}

function verifiedBodyOf(method: JavaMethod): MethodBody {
  return bodyOf(method) as MethodBody;
}

function executableOf(machine: Machine, method: JavaMethod): Executable {
  return machine.executableOf(method);
}

/** The text is not kept, because the string may be the store of a `StringBuffer`. */
export function stringOf(text: string): JavaString {
  const string = javaString(text);
  string.knownText = null;
  return string;
}

rebuildInstances(ClassLoader, (loader) =>
  recipe(loaderOf, loader.suite, loader.profile, ...loader.initialisedNames),
);
rebuildInstances(JavaClass, ({ loader, name, file, api, isArray, parent, interfaces }) =>
  file !== null || api !== null || isArray
    ? recipe(classNamed, loader, name)
    : recipe(unlistedClass, name, parent!, ...interfaces),
);
rebuildInstances(JavaMethod, ({ owner, key }) => recipe(methodOf, owner, key));
rebuildInstances(JavaField, ({ owner, info }) =>
  recipe(fieldOf, owner, memberKey(info.name, info.descriptor)),
);
rebuildInstances(ApiAccessor, ({ owner, name, descriptor, field }) =>
  recipe(accessorOf, owner, name as '<get>', descriptor, field),
);
rebuildInstances(MethodBody, ({ method }) => recipe(verifiedBodyOf, method));
rebuildInstances(Executable, ({ machine, method }) => recipe(executableOf, machine, method));
// A suspended frame resumes without a call, which is what otherwise loads the code. Its body was verified before
// the observer was back.
afterRestoring(
  Executable,
  ({ body, machine }) => body instanceof MethodBody && machine.observer?.prepare(body),
);
afterRestoring(Machine, (machine) => machine.observer && observe(machine, machine.observer));
// Short strings are cut from shared blocks, most of which is garbage.
rebuildInstances(JavaString, ({ knownText, units, start, count }) =>
  recipe(stringOf, knownText ?? textOf(units, start, start + count)),
);
