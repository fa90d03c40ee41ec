import { DocumentError, suggestion } from '#driver/steps/check-steps';
import type { IsText } from '#tools/build/typed-text';

export type Variables = Readonly<Record<string, string>>;

const REFERENCE = /\$(\$?)\{([^{}]*)\}/g;

/**
 * Puts its value in place of each `${name}` in a document, and `${` in place of `$${`. A value that stands alone
 * where no text is expected may be a number.
 */
export function withVariables(document: unknown, variables: Variables, isText: IsText): unknown {
  function substitute(text: string, path: (string | number)[]): string | number {
    const result = text.replace(REFERENCE, (reference, escape: string, name: string) => {
      if (escape !== '') return reference.slice(1);
      if (Object.hasOwn(variables, name)) return variables[name];
      const names = Object.keys(variables);
      const hint = names.length > 0 ? suggestion(name, names) : ' Give it a value under "vars".';
      throw new DocumentError(path, `unknown variable "${name}".${hint}`);
    });
    const [key = '', parent] = path.filter((part) => typeof part === 'string').reverse();
    const isNumber = result !== text && /^-?\d+(\.\d+)?$/.test(result) && !isText(key, parent);
    return isNumber ? Number(result) : result;
  }

  function visit(value: unknown, path: (string | number)[]): unknown {
    if (typeof value === 'string') return substitute(value, path);
    if (Array.isArray(value)) return value.map((item, at) => visit(item, [...path, at]));
    if (typeof value !== 'object' || value === null) return value;
    return Object.fromEntries(
      // The document's own variables are taken as they are written.
      Object.entries(value).map(([key, inner]) => [
        key,
        key === 'vars' && path.length === 0 ? inner : visit(inner, [...path, key]),
      ]),
    );
  }

  return visit(document, []);
}
