import type { ApiId, Profile } from '#kernel';
import * as funlight from './com/motorola/funlight/index';
import * as multimedia from './com/motorola/multimedia/index';
import * as samsungUtil from './com/samsung/util/index';
import * as siemensGame from './com/siemens/mp/game/index';
import * as nokiaSound from './com/nokia/mid/sound/index';
import * as gestures from './com/nokia/mid/ui/gestures/index';
import * as nokiaUi from './com/nokia/mid/ui/index';
import * as kjava from './com/sun/kjava/index';
import * as io from './java/io/index';
import * as lang from './java/lang/index';
import * as langForJava from './java/lang/java-only';
import * as ref from './java/lang/ref/index';
import * as util from './java/util/index';
import * as utilForJava from './java/util/java-only';
import * as bluetooth from './javax/bluetooth/index';
import * as file from './javax/microedition/io/file/index';
import * as connections from './javax/microedition/io/index';
import * as game from './javax/microedition/lcdui/game/index';
import * as lcdui from './javax/microedition/lcdui/index';
import * as control from './javax/microedition/media/control/index';
import * as media from './javax/microedition/media/index';
import * as protocol from './javax/microedition/media/protocol/index';
import * as midlet from './javax/microedition/midlet/index';
import * as pki from './javax/microedition/pki/index';
import * as rms from './javax/microedition/rms/index';
import * as messaging from './javax/wireless/messaging/index';
import * as parsers from './javax/xml/parsers/index';
import * as saxHelpers from './org/xml/sax/helpers/index';
import * as sax from './org/xml/sax/index';
import { type ClassListing, readListing } from './listing';
import cldc11 from './signatures/cldc-1.1.txt';
import infraredList from './signatures/infrared.txt';
import javaExtras from './signatures/java-extras.txt';
import jsr120 from './signatures/jsr-120.txt';
import jsr135 from './signatures/jsr-135.txt';
import jsr172 from './signatures/jsr-172-xml.txt';
import jsr75 from './signatures/jsr-75-file.txt';
import jsr82 from './signatures/jsr-82.txt';
import kjavaList from './signatures/kjava.txt';
import midp10 from './signatures/midp-1.0.txt';
import midp20 from './signatures/midp-2.0.txt';
import motorola from './signatures/motorola.txt';
import samsung from './signatures/samsung.txt';
import siemens from './signatures/siemens.txt';
import gesturesList from './signatures/nokia-gestures.txt';
import nokia from './signatures/nokia-ui.txt';
import vmErrors from './signatures/vm-errors.txt';
import * as infrared from './softkey/infrared/index';
import { UNSUPPORTED } from './unsupported';

export interface Api {
  readonly title: string;
  /** The list of its classes and members. */
  readonly signatures: string;
  isOn(profile: Profile): boolean;
}

export interface ApiClass extends ClassListing {
  /** The TypeScript class, or an interface's constants. */
  readonly implementation: object | undefined;
}

const always = (): boolean => true;
const having = (id: ApiId) => (profile: Profile) => profile.apis.includes(id);
const isMidp2 = (profile: Profile): boolean => profile.midp !== '1.0';

/** Where several list a class, it has the members of them all. */
export const APIS: readonly Api[] = [
  { title: 'CLDC 1.1', signatures: cldc11, isOn: always },
  { title: 'MIDP 2.0', signatures: midp20, isOn: isMidp2 },
  { title: 'MIDP 1.0', signatures: midp10, isOn: (profile) => !isMidp2(profile) },
  { title: 'Java SE', signatures: vmErrors, isOn: always },
  { title: 'Java SE', signatures: javaExtras, isOn: always },
  { title: 'the Mobile Media API (JSR 135)', signatures: jsr135, isOn: having('jsr-135') },
  { title: 'the FileConnection API (JSR 75)', signatures: jsr75, isOn: having('jsr-75-file') },
  { title: 'the Bluetooth API (JSR 82)', signatures: jsr82, isOn: having('jsr-82') },
  { title: 'the Wireless Messaging API (JSR 120)', signatures: jsr120, isOn: having('jsr-120') },
  { title: 'the XML parser (JSR 172)', signatures: jsr172, isOn: having('jsr-172-xml') },
  { title: 'the Nokia UI API', signatures: nokia, isOn: having('nokia-ui') },
  { title: "Nokia's Gesture API", signatures: gesturesList, isOn: having('nokia-gestures') },
  { title: 'the Siemens API', signatures: siemens, isOn: having('siemens') },
  { title: 'the Samsung API', signatures: samsung, isOn: having('samsung') },
  { title: 'the Motorola API', signatures: motorola, isOn: having('motorola') },
  { title: "the Palm KVM's API", signatures: kjavaList, isOn: having('kjava') },
  { title: 'the infrared API', signatures: infraredList, isOn: always },
];

/** The modules that export each package's classes under their Java names. */
const PACKAGES: Readonly<Record<string, readonly object[]>> = {
  'com/motorola/funlight': [funlight],
  'com/motorola/multimedia': [multimedia],
  'com/samsung/util': [samsungUtil],
  'com/siemens/mp/game': [siemensGame],
  'com/nokia/mid/sound': [nokiaSound],
  'com/nokia/mid/ui': [nokiaUi],
  'com/nokia/mid/ui/gestures': [gestures],
  'com/sun/kjava': [kjava],
  'java/io': [io],
  'java/lang': [langForJava, lang],
  'java/lang/ref': [ref],
  'java/util': [utilForJava, util],
  'javax/bluetooth': [bluetooth],
  'javax/microedition/io': [connections],
  'javax/microedition/io/file': [file],
  'javax/microedition/lcdui': [lcdui],
  'javax/microedition/lcdui/game': [game],
  'javax/microedition/media': [media],
  'javax/microedition/media/control': [control],
  'javax/microedition/media/protocol': [protocol],
  'javax/microedition/midlet': [midlet],
  'javax/microedition/pki': [pki],
  'javax/microedition/rms': [rms],
  'javax/wireless/messaging': [messaging],
  'javax/xml/parsers': [parsers],
  'org/xml/sax': [sax],
  'org/xml/sax/helpers': [saxHelpers],
  'softkey/infrared': [infrared],
};

/** A class, such as `java/util/Vector`, as this handset has it. */
export function findApiClass(name: string, profile: Profile): ApiClass | undefined {
  const modules = modulesOf(name);
  if (modules === undefined) return undefined;
  const listings = APIS.flatMap((api) => (api.isOn(profile) && readListing(api.signatures, name)) || []);
  if (listings.length === 0) return undefined;
  const simpleName = name.slice(name.lastIndexOf('/') + 1);
  return {
    ...listings[0],
    interfaces: listings.flatMap((listing) => listing.interfaces),
    members: listings.flatMap((listing) => listing.members),
    implementation: modules.map((module) => Reflect.get(module, simpleName)).find(Boolean),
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
  return undefined;
}

/** Why this handset has no such class. */
export function explainAbsence(name: string, profile: Profile): string {
  const api = modulesOf(name) && APIS.find(({ signatures }) => readListing(signatures, name) !== undefined);
  if (api) return `part of ${api.title}, which the ${profile.name} does not have`;
  const unsupported = UNSUPPORTED.find(([prefix]) => name.startsWith(prefix));
  return unsupported ? `part of ${unsupported[1]}, which Softkey does not implement` : 'not in the JAR';
}

/** The title of the API that has a class, and of one that has a member which this handset lacks. */
export function apiTitleOf(className: string, memberName: string, descriptor: string): string | undefined {
  const listing = APIS.filter(({ signatures }) => readListing(signatures, className) !== undefined);
  const member = ` ${className} ${memberName} ${descriptor} `;
  return (listing.find(({ signatures }) => signatures.includes(member)) ?? listing[0])?.title;
}

function modulesOf(className: string): readonly object[] | undefined {
  const packageName = className.slice(0, Math.max(0, className.lastIndexOf('/')));
  return Object.hasOwn(PACKAGES, packageName) ? PACKAGES[packageName] : undefined;
}
