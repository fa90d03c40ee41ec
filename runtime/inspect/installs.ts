// Whether a real handset would install a suite. Softkey is more forgiving, so a suite may run here and not there.
import { hasStackMap, readCode } from '#jvm/classfile/class-file';
import { dotted } from '#jvm/classfile/descriptors';
import { decode } from '#jvm/classfile/instructions';
import { Op } from '#jvm/classfile/opcodes';
import type { Profile } from '#kernel';
import { SCRIPT_ATTRIBUTE, type Suite } from '#suite/suite';
import { parsed, unlessBroken } from './java/own-classes';
import { JAVA_SE } from './lists';
import { needsOf } from './needs';
import { hasApi, isMet } from './requirements';

/** CLDC 1.1 reads the class files of Java 1.1 to 1.4. */
const NEWEST_VERSION = 48;
const REQUIRED = [
  'MIDlet-Name',
  'MIDlet-Version',
  'MIDlet-Vendor',
  'MicroEdition-Profile',
  'MicroEdition-Configuration',
];
const LATER_MEMBERS_NAMED = 3;

/** By kind, the first place in the class files that no handset's verifier accepts. */
export type CodeFaults = Partial<
  Record<'version' | 'stackMap' | 'subroutine' | 'classLiteral' | 'invokedynamic', string>
>;

const known = new WeakMap<Suite['files'], CodeFaults>();

export function codeFaultsOf({ files }: Suite): CodeFaults {
  if (known.has(files)) return known.get(files)!;
  const faults: CodeFaults = {};
  for (const file of [...files].flatMap(
    ([path, bytes]) => (path.endsWith('.class') && parsed(bytes)) || [],
  )) {
    if (file.majorVersion > NEWEST_VERSION)
      faults.version ??= `${dotted(file.name)} has class version ${file.majorVersion}, and a handset reads up to ${NEWEST_VERSION}`;
    for (const { name, body } of file.methods) {
      const place = `${dotted(file.name)}.${name}`;
      unlessBroken(() => {
        const code = body && readCode(body, file.pool);
        const instructions = code === null ? [] : decode(code.bytes).filter((each) => each !== undefined);
        for (const { opcode, operand } of instructions) {
          if (opcode === Op.JSR) faults.subroutine ??= `${place} has a subroutine (jsr)`;
          if (opcode === Op.INVOKEDYNAMIC) faults.invokedynamic ??= `${place} uses invokedynamic`;
          if (opcode === Op.LDC && file.pool.constant(operand).kind === 'class')
            faults.classLiteral ??= `${place} has a class literal`;
        }
        const branches =
          code !== null &&
          (code.handlers.length > 0 || instructions.some(({ targets }) => targets.length > 0));
        if (branches && !hasStackMap(code, file.pool))
          faults.stackMap ??= `it is not preverified: ${place} has no StackMap`;
      });
    }
  }
  known.set(files, faults);
  return faults;
}

function attributeFaults({ attributes }: Suite, { cldc, midp }: Profile): string[] {
  const absent = REQUIRED.filter((name) => !attributes.get(name));
  const version = attributes.get('MIDlet-Version') || '0.0';
  const asks = (name: string, prefix: string, has: string): string[] => {
    const stated = attributes.get(name) ?? '';
    // Several may be listed, and any of them will do. MIDP 2.1 adds no class, so a profile does not tell it from 2.0.
    const isKnown = stated
      .split(/\s+/)
      .some(
        (each) =>
          each.startsWith(prefix) &&
          each.slice(prefix.length, prefix.length + 3).replace('2.1', '2.0') <= has,
      );
    return stated === '' || isKnown ? [] : [`its ${name} is ${stated}, and the handset has ${prefix}${has}`];
  };
  return [
    ...(absent.length > 0 ? [`it does not state ${absent.join(', ')}`] : []),
    ...(/^\d{1,2}\.\d{1,2}(\.\d{1,2})?$/.test(version)
      ? []
      : [`its MIDlet-Version ${version} is not two or three numbers below 100`]),
    ...asks('MicroEdition-Configuration', 'CLDC-', cldc),
    ...asks('MicroEdition-Profile', 'MIDP-', midp),
  ];
}

/** What keeps a suite off a real handset, beyond what keeps it from running in Softkey's. */
export function installFaults(suite: Suite, profile: Profile): string[] {
  if (suite.attributes.has(SCRIPT_ATTRIBUTE)) return ['it is written in TypeScript'];
  const later = needsOf(suite)
    .requirements.filter(
      (each) =>
        each.need === 'needed' &&
        isMet(each, profile) &&
        each.providers.every((list) => list === JAVA_SE || !hasApi(profile, list)),
    )
    .map(({ what }) => what);
  const { invokedynamic: _, ...code } = codeFaultsOf(suite);
  return [
    ...Object.values(code),
    ...attributeFaults(suite, profile),
    ...(later.length > 0
      ? [
          `it needs ${[...new Set(later)].slice(0, LATER_MEMBERS_NAMED).join(', ')}, which Softkey has and the handset does not`,
        ]
      : []),
  ];
}
