type Method = (this: unknown, ...values: never[]) => unknown;

/**
 * In Java, a subclass that overrides `read()` or `write(int)` inherits the overloads for arrays. In
 * TypeScript its one method hides them all. So where a stream's method has no parameters for an array
 * and its range, calls with an array go on to the nearest superclass whose method has.
 */
export function inheritArrayOverloads(stream: object, name: 'read' | 'write'): void {
  const most = name === 'read' ? 0 : 1;
  const single = (stream as Record<string, Method>)[name];
  if (single.length > most) return;
  let type = Object.getPrototypeOf(stream) as Record<string, Method>;
  while (type[name].length <= most) type = Object.getPrototypeOf(type);
  const inherited = type[name];
  Object.defineProperty(stream, name, {
    configurable: true,
    writable: true,
    value: (data: never, offset: never, length: never) =>
      (data === undefined || typeof data === 'number' ? single : inherited).call(
        stream,
        data,
        offset,
        length,
      ),
  });
}
