// An oxlint plugin that holds each folder to its line in imports.json. The linter loads it, so it is JavaScript.
import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { posix, relative } from 'node:path';
import { fileURLToPath } from 'node:url';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const ALLOWED = JSON.parse(readFileSync(new URL('imports.json', import.meta.url), 'utf8'));

/** The longest of `folders` that holds a path. */
function folderOf(path, folders) {
  const holders = folders.filter((folder) => `${path}/`.startsWith(`${folder}/`));
  return holders.sort((a, b) => b.length - a.length)[0];
}

/** A path in the project, `node`, `npm`, or `softkey/…` as a user imports it. */
function targetOf(specifier, file) {
  if (specifier.startsWith('.')) return posix.join(posix.dirname(file), specifier);
  if (/^#(tools|devices|test)\//.test(specifier)) return specifier.slice(1);
  if (specifier.startsWith('#')) return `runtime/${specifier.slice(1)}`;
  if (/^softkey\/(test|jest)$/.test(specifier)) return 'tools/library';
  if (specifier.startsWith('softkey/')) return specifier;
  return isBuiltin(specifier) && specifier !== 'buffer' ? 'node' : 'npm';
}

function create(context) {
  const file = relative(ROOT, context.filename).replaceAll('\\', '/');
  const folders = Object.keys(ALLOWED);
  const own = folderOf(file, folders);
  function check(source) {
    if (typeof source?.value !== 'string') return;
    const target = targetOf(source.value, file);
    const allowed = ALLOWED[own] ?? [];
    if (own !== undefined && folderOf(target, folders) === own) return;
    if (allowed.includes('*') || folderOf(target, allowed) !== undefined) return;
    const message = `${own ?? file} may not import ${target}. See tools/dev/lint/imports.json.`;
    context.report({ node: source, message });
  }
  const checkSource = (node) => check(node.source);
  return {
    ImportDeclaration: checkSource,
    ImportExpression: checkSource,
    ExportAllDeclaration: checkSource,
    ExportNamedDeclaration: checkSource,
    TSImportType: checkSource,
    CallExpression: (node) => node.callee.name === 'require' && check(node.arguments[0]),
  };
}

export default { meta: { name: 'softkey' }, rules: { imports: { create } } };
