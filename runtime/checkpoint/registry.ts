// What instrumented code tells the serialiser. The build adds the calls (see `tools/dev/instrument`), and no
// source file makes them. What is long to build comes as a function, so that only a run with checkpoints builds it.

/** Instrumented code reads these. Neither is true while a midlet runs. */
export const mode = {
  /** A closure that is called returns a `Probe`, and does nothing else. */
  isProbing: false,
  /** A constructor that is called makes a blank object, and does nothing else. */
  isRestoring: false,
};

/** A closure's site in the source, the variables that it has captured, and then its `this` if it uses that. */
export type Probe = readonly [site: string, ...values: unknown[]];

/** Makes a closure again. It is called with the closure's `this`. */
export type ClosureFactory = (this: unknown, ...variables: unknown[]) => unknown;

export interface ClassDescription {
  /** Gives the private fields that this class declares, and that are not transient. */
  readonly read?: (object: object) => unknown[];
  readonly write?: (object: object, values: readonly unknown[]) => void;
  /** The public fields that are transient. */
  readonly omitted?: readonly string[];
  /** The closures in the class's body, which may use its private names. */
  readonly closures?: Readonly<Record<number, ClosureFactory>>;
}

export interface ModuleDescription {
  /** The module's classes and constants, whose names begin with a capital. They go by their places. */
  readonly constants: readonly unknown[];
  /** Its functions and other objects. Such an object may be a cache or scratch space, whose contents belong to some run. */
  readonly others: readonly unknown[];
  readonly closures?: () => Readonly<Record<number, ClosureFactory>>;
}

/** By a hash of the module's path, in the order in which they were loaded. */
export const modules = new Map<string, ModuleDescription>();
export const classes = new WeakMap<object, () => ClassDescription>();

const describeNothing = (): ClassDescription => ({});

export function registerModule(
  id: string,
  constants: unknown[],
  others: unknown[],
  closures?: ModuleDescription['closures'],
): void {
  modules.set(id, { constants, others, closures });
}

export function registerClass(type: object, describe = describeNothing): void {
  classes.set(type, describe);
}

/** Runs the initialiser of a transient field, whose constructors must do their work even in a blank object. */
export function afresh<T>(initialise: () => T): T {
  const { isRestoring } = mode;
  mode.isRestoring = false;
  const value = initialise();
  mode.isRestoring = isRestoring;
  return value;
}

/** Restored closures keep a variable in one of these if it is assigned to, or if it may refer back to them. */
export class Cell {
  constructor(public value: unknown) {}
}
registerClass(Cell);

const lent: [cell: Cell, assign: (value: unknown) => void][] = [];

/** Puts a cell in a variable until `takeCellsBack`, so that every closure which shares it gives the same one. */
export function share(value: unknown, assign: (value: unknown) => void): Cell {
  if (value instanceof Cell) return value;
  const cell = new Cell(value);
  lent.push([cell, assign]);
  assign(cell);
  return cell;
}

/** Gives each cell that was lent, with the function that sets its variable. */
export function takeCellsBack(): typeof lent {
  for (const [cell, assign] of lent) assign(cell.value);
  return lent.splice(0);
}
