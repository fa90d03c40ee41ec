// V8 finds a field quickly only where the code has met at most four shapes of object. So the classes of one
// hierarchy share a shape: fields of siblings lie over one another, and an object holds the id of its class.
import { type MemberInfo, STATIC } from '../classfile/class-file';
import type { JavaClass } from './java-class';

/** The shape may have this many fields more than twice those of its smallest class. */
const SPARE_FIELDS = 12;

/** By kind: `I`, `J`, `F`, `D` or `L`, or an `A` for each dimension of an array and then its element's letter. */
export type FieldCounts = ReadonlyMap<string, number>;

export interface FieldNames {
  /** For each field that a class declares. */
  readonly properties: readonly string[];
  readonly counts: FieldCounts;
}

/**
 * Gives each field a property whose name is the same in every launch. Only a field of the same kind in another
 * branch of the same hierarchy has that name too, so even damaged code finds only what the verifier expects.
 */
export function nameFields(type: JavaClass, fields: readonly MemberInfo[]): FieldNames {
  const counts = new Map(type.parent?.file ? type.parent.fieldCounts : []);
  const properties = fields.map(({ flags, descriptor }, index) => {
    if (flags & STATIC) return `s${type.id}_${index}`;
    const kind = kindOf(descriptor);
    const count = counts.get(kind) ?? 0;
    counts.set(kind, count + 1);
    return propertyAt(type, kind, count);
  });
  return { properties, counts };
}

export function propertyAt({ family }: JavaClass, kind: string, index: number): string {
  return `f${family.id}${kind}${index}`;
}

function kindOf(descriptor: string): string {
  let dimensions = 0;
  while (descriptor[dimensions] === '[') dimensions++;
  const letter = descriptor[dimensions];
  return dimensions === 0 && 'ZBCS'.includes(letter) ? 'I' : 'A'.repeat(dimensions) + letter;
}

const groupsByFamily = new WeakMap<JavaClass, JavaClass[][]>();

/** The classes whose instances have the same shape as those of a class of the JAR, itself among them. */
export function classesShapedLike(type: JavaClass): readonly JavaClass[] {
  // Finding the subclasses of a class loads the whole JAR, which one without a hierarchy does not need.
  if (!type.isPlain || type.family === type) return [type];
  if (!groupsByFamily.has(type.family)) groupsByFamily.set(type.family, groupsIn(type.family));
  return groupsByFamily.get(type.family)!.find((group) => group.includes(type)) ?? [type];
}

function groupsIn(family: JavaClass): JavaClass[][] {
  const groups: JavaClass[][] = [];
  const subclasses = family.loader.concreteSubtypes(family).filter((type) => type !== family);
  let shape: FieldCounts = new Map();
  let most = -1;
  for (const type of subclasses.sort((a, b) => sizeOf(a.fieldCounts) - sizeOf(b.fieldCounts))) {
    shape = shapeOf([shape, type.fieldCounts]);
    if (sizeOf(shape) > most) {
      groups.push([]);
      shape = type.fieldCounts;
      most = 2 * sizeOf(shape) + SPARE_FIELDS;
    }
    groups.at(-1)!.push(type);
  }
  return groups;
}

/** The fewest fields that hold those of each of some classes. */
export function shapeOf(classes: readonly FieldCounts[]): FieldCounts {
  const shape = new Map<string, number>();
  for (const counts of classes)
    counts.forEach((count, kind) => shape.set(kind, Math.max(count, shape.get(kind) ?? 0)));
  return shape;
}

function sizeOf(counts: FieldCounts): number {
  let size = 0;
  counts.forEach((count) => (size += count));
  return size;
}
