// YAML gives a meaning to signs that an ordinary text may hold. A text that lost a part to one of them would
// make a test pass on less than its author wrote, so each such place is refused with the quoted form.
import { type Document, type Node, type Scalar, isAlias, isCollection, isPair, isScalar, visit } from 'yaml';

/** Whether a key holds a text. `parent` is the key under which it stands. */
export type IsText = (key: string, parent: unknown) => boolean;
type Refuse = (offset: number, cause: string) => void;

/** Where the value that holds `offset` was begun, with any tag or anchor, and all that was typed from there. */
function typedAround(text: string, offset: number, inFlow: boolean): { at: number; typed: string } {
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1;
  const properties = /(?:[!&]\S*\s*)+$/.exec(text.slice(Math.max(lineStart, offset - 200), offset));
  const at = offset - (properties?.[0].length ?? 0);
  const [typed] = (inFlow ? /^[^\n,\]}]*/ : /^[^\n]*/).exec(text.slice(at))!;
  return { at, typed: typed.replace(/\s+#\s.*/, '').trim() };
}

function quoted(typed: string): string {
  return typed.includes('\\') || typed.includes('"') ? `'${typed.replaceAll("'", "''")}'` : `"${typed}"`;
}

/** Makes each text the string that was typed, and calls `refuse` where YAML has taken a part of one away. */
export function takeTextsAsTyped(document: Document, text: string, isText: IsText, refuse: Refuse): void {
  const anchors = new Map<string, Node>();
  const unusedAnchors = new Map<Node, boolean>();

  function needsQuotes(node: Node, inFlow: boolean, misreading: string): void {
    const { at, typed } = typedAround(text, node.range![0], inFlow);
    refuse(
      at,
      `YAML reads ${misreading}. If it is part of the text, put the text in quotes: ${quoted(typed)}`,
    );
  }

  function takeText(key: Scalar, value: Scalar, inFlow: boolean): void {
    const [start, end] = value.range!;
    const comment = /^[ \t]*#\S*/.exec(text.slice(end, end + 200))?.[0];
    const isSpaced = comment?.trim() === '#' && /^[ \t]+\S/.test(text.slice(end + comment.length, end + 400));
    if (comment !== undefined && !isSpaced)
      needsQuotes(value, inFlow, `"${comment.trim()}" as the start of a comment`);
    const swallowed = /\n[ \t]*(?=- )/.exec(text.slice(start, end));
    if (swallowed !== null)
      refuse(
        start + swallowed.index + 1,
        'this line is indented too far, so YAML reads it as part of the text above',
      );
    // Beside a quoted key, as in JSON, these three words are not texts.
    const isLiteral = key.type === 'QUOTE_DOUBLE' && /^(null|true|false)$/.test(value.source ?? '');
    if (value.source && !isLiteral) value.value = value.source;
  }

  visit(document, (_, node, path) => {
    const inFlow = path.some((each) => isCollection(each) && each.flow === true);
    if (isPair(node)) {
      const parent = path.findLast(isPair)?.key;
      const { key, value } = node;
      if (!isScalar(key) || !isScalar(value) || value.type !== 'PLAIN' || value.tag !== undefined) return;
      if (isText(String(key.value), isScalar(parent) && parent.value)) takeText(key, value, inFlow);
    } else if (isAlias(node)) {
      const anchored = anchors.get(node.source);
      if (anchored !== undefined) unusedAnchors.delete(anchored);
      else if (node.source !== '')
        needsQuotes(node, inFlow, `"*${node.source}" as an alias, which has no anchor`);
    } else if (isScalar(node) || isCollection(node)) {
      if (node.tag !== undefined) needsQuotes(node, inFlow, 'a word that begins with "!" as a tag');
      if (node.anchor === undefined) return;
      anchors.set(node.anchor, node);
      unusedAnchors.set(node, inFlow);
    }
  });
  for (const [node, inFlow] of unusedAnchors) {
    const misreading = `"&${node.anchor}" as an anchor, which no alias uses`;
    if (isScalar(node)) needsQuotes(node, inFlow, misreading);
    else refuse(text.lastIndexOf(`&${node.anchor}`, node.range![0]), `YAML reads ${misreading}. Remove it.`);
  }
}
