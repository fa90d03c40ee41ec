/** Makes any text safe inside an element or a quoted attribute, of HTML or of XML. */
export function escapeMarkup(text: string): string {
  // XML cannot hold control characters or lone surrogates, not even as references.
  return text
    .replace(/[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Markup that is safe as it stands. */
export class Markup {
  constructor(readonly text: string) {}
}

type Part = string | number | Markup | undefined | false | readonly Part[];

function render(part: Part): string {
  if (part === undefined || part === false) return '';
  if (part instanceof Markup) return part.text;
  return typeof part === 'object' ? part.map(render).join('') : escapeMarkup(String(part));
}

/** A template in which every value is text, unless it is itself `markup`. */
export function markup(literal: TemplateStringsArray, ...parts: Part[]): Markup {
  return new Markup(literal.reduce((text, next, index) => text + render(parts[index - 1]) + next));
}
