import { expect, test } from '@jest/globals';
import { APIS } from '#api/catalog';
import { listedClasses } from '#api/listing';
import { OPTIONAL_APIS, loadApis } from '#api/registry';
import { propertyOf } from '#jvm/bridge/accessors';
import { bindingOf, isNative } from '#jvm/bridge/api-call';
import { startMachine } from '#jvm/load';
import { TEST_PROFILE, rig } from '#test/support/rig';

await loadApis(OPTIONAL_APIS);

/** What of a listed class the TypeScript lacks. Instance fields exist only on instances, and fixtures cover them. */
function gapsIn(type, layouts) {
  const make = layouts.constructorOf(type);
  const gaps = [];
  if (!type.isInterface && make === undefined) return [type.name];
  const parent = type.parent?.parent && layouts.constructorOf(type.parent);
  if (parent && !(make.prototype instanceof parent)) gaps.push(`${type.name} extends ${type.parent.name}`);
  for (const method of type.methods.values()) {
    if (method.isAbstract || isNative(method) || bindingOf(method)) continue;
    const member = method.name === '<init>' ? make : (method.isStatic ? make : make.prototype)?.[method.name];
    if (typeof member !== 'function' || member === Object.prototype[method.name])
      gaps.push(method.qualifiedName + method.descriptor);
  }
  for (const { kind, name, descriptor, rest } of type.api.members) {
    const field = type.fields.get(`${name}.${descriptor}`);
    if (kind !== 'field' || !field.isStatic) continue;
    const value = make?.[propertyOf(field)];
    if (value === undefined || (rest !== '' && !isConstant(value, descriptor, rest.slice(2))))
      gaps.push(`${type.name}.${name}`);
  }
  return gaps;
}

function isConstant(value, descriptor, text) {
  if (descriptor === 'F') return Object.is(Math.fround(value), Math.fround(Number(text)));
  if (descriptor === 'D') return Object.is(value, Number(text));
  return descriptor === 'J' ? BigInt(value) === BigInt(text) : value === JSON.parse(text);
}

test.each(APIS.filter(({ signatures }) => signatures !== '').map((api) => [api.title, api]))(
  'every member of %s links, and its constants are the listed ones',
  (_title, api) => {
    const { phone, run } = rig({ profile: api.isOn(TEST_PROFILE) ? {} : { midp: '1.0' } });
    const { loader, layouts } = startMachine(phone);
    const names = listedClasses(api.signatures);
    expect(names.length).toBeGreaterThan(0);
    expect(run(() => names.flatMap((name) => gapsIn(loader.load(name), layouts)))).toEqual([]);
  },
);
