// Class files with signatures and no working code, which are all that a compiler or an IDE reads of an API.
import { type ClassListing, type MemberListing, flagsOf, listedClasses, readListing } from '#api/listing';
import { OPTIONAL_APIS } from '#api/registry';
import { CLDC_10, CLDC_11, MIDP_10, MIDP_20 } from '#inspect/lists';
import type { Constant } from '#jvm/classfile/constant-pool';
import { Op } from '#jvm/classfile/opcodes';
import type { Profile } from '#kernel';
import { writeJar } from '#suite/pack';
import { suiteOf } from '#suite/suite';
import { ClassWriter, table, u2 } from './class-writer';
import languageSupport from './language-support.txt';

const OBJECT = 'java/lang/Object';
const ANNOTATION = 0x2000;
const NATIVE = 0x100;
/** A constructor cannot be native. This is a stack of 1, 255 locals, two instructions, and two empty tables. */
const THROW_NULL = Buffer.from([0, 1, 0, 255, 0, 0, 0, 2, Op.ACONST_NULL, Op.ATHROW, 0, 0, 0, 0]);

function constantOf(descriptor: string, value: string): Constant {
  if (descriptor.startsWith('L')) return { kind: 'string', text: JSON.parse(value) };
  if (descriptor === 'F' || descriptor === 'D') return { kind: descriptor, value: Number(value) };
  if (descriptor !== 'J') return { kind: 'I', value: Number(JSON.parse(value)) };
  const [high, low] = [BigInt(value) >> 32n, BigInt(value)].map((half) => Number(BigInt.asIntN(32, half)));
  return { kind: 'J', high, low };
}

function writeMember(
  writer: ClassWriter,
  { kind, name, descriptor, modifiers, rest }: MemberListing,
): Buffer {
  const value = rest.slice(rest.indexOf(' ') + 1);
  const attributes = rest.startsWith('=')
    ? [writer.attribute('ConstantValue', u2(writer.constant(constantOf(descriptor, value))))]
    : rest.startsWith('throws')
      ? [writer.attribute('Exceptions', table(value.split(',').map((each) => u2(writer.className(each)))))]
      : [];
  if (name === '<init>') attributes.push(writer.attribute('Code', THROW_NULL));
  const lacksCode = kind === 'method' && name !== '<init>' && !modifiers.includes('abstract');
  return writer.member(flagsOf(modifiers) | (lacksCode ? NATIVE : 0), name, descriptor, attributes);
}

function writeStub(name: string, listings: readonly ClassListing[]): Buffer {
  const writer = new ClassWriter();
  const [{ modifiers, parent }] = listings;
  const interfaces = [...new Set(listings.flatMap((listing) => listing.interfaces))];
  const members = new Map(
    listings.flatMap((each) => each.members).map((each) => [each.name + each.descriptor, each]),
  );
  const all = (kind: string): Buffer[] =>
    [...members.values()]
      .filter((member) => member.kind === kind)
      .map((member) => writeMember(writer, member));
  return writer.finish({
    flags: flagsOf(modifiers) | (interfaces.includes('java/lang/annotation/Annotation') ? ANNOTATION : 0),
    name,
    parent: name === OBJECT ? null : (parent ?? OBJECT),
    interfaces,
    fields: all('field'),
    methods: all('method'),
    attributes: [],
  });
}

/** The class files of some lists of signatures, by path. A class that several list has the members of them all. */
export function stubsOf(lists: readonly string[]): Map<string, Uint8Array> {
  const listings = new Map<string, ClassListing[]>();
  for (const list of lists) {
    for (const name of listedClasses(list))
      listings.set(name, [...(listings.get(name) ?? []), readListing(list, name)!]);
  }
  return new Map([...listings].map(([name, each]) => [`${name}.class`, writeStub(name, each)]));
}

/** The lists of a handset's classes and members. With no handset, those of every API that Softkey has. */
function handsetSignatures(profile?: Profile): string[] {
  const optional = OPTIONAL_APIS.filter(({ id }) => profile?.apis.includes(id) ?? true);
  return [
    profile?.cldc === '1.0' ? CLDC_10 : CLDC_11,
    profile?.midp === '1.0' ? MIDP_10 : MIDP_20,
    ...optional,
  ].map(({ signatures }) => signatures);
}

/** A handset's API as a JAR for an IDE. */
export async function stubsJar(profile?: Profile): Promise<Uint8Array> {
  return writeJar(suiteOf(new Map(), stubsOf(handsetSignatures(profile))));
}

/**
 * What a midlet's sources are compiled against: the handset's API, and what a compiler needs for the language
 * itself, which is lowered afterwards.
 */
export function compilerSignatures(target?: Profile): string[] {
  const lists = handsetSignatures(target);
  const buffer = lists[0].match(/^\w+ java\/lang\/StringBuffer .*\n/gm)!.join('');
  const support =
    target?.cldc === '1.0'
      ? languageSupport.replace(/^\w+ java\/lang\/(Float|Double) .*\n/gm, '')
      : languageSupport;
  return [...lists, buffer.replaceAll('StringBuffer', 'StringBuilder'), support];
}
