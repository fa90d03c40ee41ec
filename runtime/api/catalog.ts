import type { Profile } from '#kernel';
import * as io from './java/io/index';
import * as lang from './java/lang/index';
import * as langForJava from './java/lang/java-only';
import * as ref from './java/lang/ref/index';
import * as util from './java/util/index';
import * as utilForJava from './java/util/java-only';
import * as connections from './javax/microedition/io/index';
import * as game from './javax/microedition/lcdui/game/index';
import * as lcdui from './javax/microedition/lcdui/index';
import * as control from './javax/microedition/media/control/index';
import * as media from './javax/microedition/media/index';
import * as protocol from './javax/microedition/media/protocol/index';
import * as midlet from './javax/microedition/midlet/index';
import * as pki from './javax/microedition/pki/index';
import * as rms from './javax/microedition/rms/index';
import { type ClassListing, listedClasses, readListing } from './listing';
import type { ClassHooks, OptionalApi } from './optional-api';
import { OPTIONAL_APIS, codeOf, isOn } from './registry';
import cldc11 from './signatures/cldc-1.1.txt';
import javaExtras from './signatures/java-extras.txt';
import midp10 from './signatures/midp-1.0.txt';
import midp20 from './signatures/midp-2.0.txt';
import vmErrors from './signatures/vm-errors.txt';
import { UNSUPPORTED } from './unsupported';

export interface Api {
  readonly title: string;
  /** The list of its classes and members. */
  readonly signatures: string;
  /** Those of an optional API. */
  readonly packages?: readonly string[];
  isOn(profile: Profile): boolean;
}

export interface ApiClass extends ClassListing, ClassHooks {
  /** The TypeScript class, or an interface's constants. */
  readonly implementation: object | undefined;
}

const always = (): boolean => true;
const isMidp2 = (profile: Profile): boolean => profile.midp !== '1.0';

export const CORE_APIS: readonly Api[] = [
  { title: 'CLDC 1.1', signatures: cldc11, isOn: always },
  { title: 'MIDP 2.0', signatures: midp20, isOn: isMidp2 },
  { title: 'MIDP 1.0', signatures: midp10, isOn: (profile) => !isMidp2(profile) },
  { title: 'Java SE', signatures: vmErrors, isOn: always },
  { title: 'Java SE', signatures: javaExtras, isOn: always },
];

/** Where several list a class, it has the members of them all. A browser fetches a list when it is first read. */
export const APIS: readonly Api[] = [
  ...CORE_APIS,
  ...OPTIONAL_APIS.map((api) => ({
    title: api.title,
    packages: api.packages,
    get signatures(): string {
      return api.signatures;
    },
    isOn: (profile: Profile) => isOn(api, profile),
  })),
];

/** The APIs that may list a class. */
function apisFor(className: string): Api[] {
  const packageName = packageOf(className);
  return APIS.filter(({ packages }) => packages?.includes(packageName) ?? true);
}

/** The modules that export the classes of each package of CLDC and MIDP under their Java names. */
const PACKAGES: Readonly<Record<string, readonly object[]>> = {
  'java/io': [io],
  'java/lang': [langForJava, lang],
  'java/lang/ref': [ref],
  'java/util': [utilForJava, util],
  'javax/microedition/io': [connections],
  'javax/microedition/lcdui': [lcdui],
  'javax/microedition/lcdui/game': [game],
  'javax/microedition/media': [media],
  'javax/microedition/media/control': [control],
  'javax/microedition/media/protocol': [protocol],
  'javax/microedition/midlet': [midlet],
  'javax/microedition/pki': [pki],
  'javax/microedition/rms': [rms],
};

/** A class, such as `java/util/Vector`, as this handset has it. */
export function findApiClass(name: string, profile: Profile): ApiClass | undefined {
  if (!isApiPackage(packageOf(name))) return undefined;
  const listings = apisFor(name)
    .filter((api) => api.isOn(profile))
    .flatMap(({ signatures }) => readListing(signatures, name) ?? []);
  if (listings.length === 0) return undefined;
  return {
    ...listings[0],
    interfaces: listings.flatMap((listing) => listing.interfaces),
    members: listings.flatMap((listing) => listing.members),
    implementation: implementationOf(name),
    ...listersOf(name)
      .map((api) => codeOf(api)?.hooks?.[name])
      .find(Boolean),
  };
}

/** The Java name of a class that a package exports. */
export function apiNameOf(type: object): string | undefined {
  for (const [packageName, modules] of Object.entries(PACKAGES)) {
    for (const module of modules) {
      const name = Object.keys(module).find((key) => Reflect.get(module, key) === type);
      if (name !== undefined) return `${packageName}/${name}`;
    }
  }
  return OPTIONAL_APIS.filter(codeOf)
    .flatMap(({ signatures }) => listedClasses(signatures))
    .find((name) => implementationOf(name) === type);
}

/** Why this handset has no such class. */
export function explainAbsence(name: string, profile: Profile): string {
  const api =
    isApiPackage(packageOf(name)) &&
    apisFor(name).find(({ signatures }) => readListing(signatures, name) !== undefined);
  if (api) return `part of ${api.title}, which the ${profile.name} does not have`;
  const unsupported = UNSUPPORTED.find(([prefix]) => name.startsWith(prefix));
  return unsupported ? `part of ${unsupported[1]}, which Softkey does not implement` : 'not in the JAR';
}

/** The title of the API that has a class, and of one that has a member which this handset lacks. */
export function apiTitleOf(className: string, memberName: string, descriptor: string): string | undefined {
  const listing = apisFor(className).filter(
    ({ signatures }) => readListing(signatures, className) !== undefined,
  );
  const member = ` ${className} ${memberName} ${descriptor} `;
  return (listing.find(({ signatures }) => signatures.includes(member)) ?? listing[0])?.title;
}

function packageOf(className: string): string {
  return className.slice(0, Math.max(0, className.lastIndexOf('/')));
}

function isApiPackage(name: string): boolean {
  return Object.hasOwn(PACKAGES, name) || OPTIONAL_APIS.some(({ packages }) => packages.includes(name));
}

/** The optional APIs that list a class. */
function listersOf(className: string): OptionalApi[] {
  const packageName = packageOf(className);
  return OPTIONAL_APIS.filter(
    (api) => api.packages.includes(packageName) && api.signatures.includes(`class ${className} `),
  );
}

/** The TypeScript class, or an interface's constants. An optional API's is there only once it is loaded. */
export function implementationOf(className: string): object | undefined {
  const packageName = packageOf(className);
  const optional = listersOf(className)
    .flatMap((api) => codeOf(api) ?? [])
    .flatMap(({ packages, exports }) => [packages?.[packageName] ?? {}, exports]);
  const simpleName = className.slice(packageName.length + 1);
  return [...(PACKAGES[packageName] ?? []), ...optional]
    .map((module) => Reflect.get(module, simpleName))
    .find(Boolean);
}
