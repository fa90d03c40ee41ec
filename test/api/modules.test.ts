import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { listedClasses, readListing } from '#api/listing';
import * as midp from '#api/midp';
import { OPTIONAL_APIS } from '#api/registry';

/** What a TypeScript midlet gets from JavaScript itself. */
const BUILT_IN = /^java\/lang\/(Object|Class|String|Math|Error)$/;
/** These would hide JavaScript's globals. */
const RENAMED = { Boolean: 'JavaBoolean', Date: 'JavaDate' };

function gapsIn(name, { modifiers, members }, { exports, packages }) {
  const simpleName = name.slice(name.lastIndexOf('/') + 1);
  const renamed = packages?.[name.slice(0, name.lastIndexOf('/'))]?.[simpleName];
  const type = Object.values(exports).includes(renamed)
    ? renamed
    : exports[RENAMED[simpleName] ?? simpleName];
  const isThere = ({ kind, name: member, modifiers: own }) => {
    if (own.includes('static')) return type !== undefined && member in type;
    // Interfaces and abstract methods are types alone, and fields exist only on instances.
    if (kind === 'field' || own.includes('abstract') || modifiers.includes('interface')) return true;
    return typeof (member === '<init>' ? type : type?.prototype[member]) === 'function';
  };
  return members.filter((member) => !isThere(member)).map((member) => `${simpleName}.${member.name}`);
}

const core = (list) => ({
  id: list,
  module: 'softkey/midp',
  signatures: readFileSync(`runtime/api/signatures/${list}.txt`, 'utf8'),
  load: async () => ({ exports: midp }),
});

test.each([
  core('cldc-1.1'),
  core('midp-2.0'),
  ...OPTIONAL_APIS.filter(({ signatures }) => signatures !== ''),
])('a TypeScript midlet finds every member of $id in $module', async ({ signatures, load }) => {
  const code = await load();
  const names = listedClasses(signatures).filter((name) => !BUILT_IN.test(name));
  expect(names.length).toBeGreaterThan(0);
  expect(names.flatMap((name) => gapsIn(name, readListing(signatures, name), code))).toEqual([]);
});
