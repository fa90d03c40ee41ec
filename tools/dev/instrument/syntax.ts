import { type ParseResult, parse } from '@babel/parser';
import babelTraverse from '@babel/traverse';

/** The package is CommonJS, with its function under `default` where an import does not unwrap it. */
export const traverse = (babelTraverse as { default?: typeof babelTraverse }).default ?? babelTraverse;

export function parseTypeScript(source: string): ParseResult {
  return parse(source, {
    sourceType: 'module',
    plugins: ['typescript'],
    createParenthesizedExpressions: true,
  });
}
