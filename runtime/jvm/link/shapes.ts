// V8 finds a field quickly only where the code has met at most four shapes of object. So the classes of one
// hierarchy share a shape: fields of siblings lie over one another, and an object holds the id of its class.
import type { JavaClass } from './java-class';

/** The shape may have this many fields more than twice those of its smallest class. */
const SPARE_FIELDS = 12;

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
  let properties = new Set<string>();
  let most = -1;
  for (const type of subclasses.sort((a, b) => a.instanceFields.length - b.instanceFields.length)) {
    const own = type.instanceFields.map(({ property }) => property);
    for (const property of own) properties.add(property);
    if (properties.size > most) {
      groups.push([]);
      properties = new Set(own);
      most = 2 * own.length + SPARE_FIELDS;
    }
    groups.at(-1)!.push(type);
  }
  return groups;
}
