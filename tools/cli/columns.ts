import { printable } from '#suite/text';

/** Rows as lines of aligned text. The last cell of a row sets no width. */
export function columns(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = [];
  for (const row of rows) {
    row
      .slice(0, -1)
      .forEach((cell, at) => (widths[at] = Math.min(40, Math.max(widths[at] ?? 0, cell.length))));
  }
  const line = (row: readonly string[]): string =>
    row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  ');
  return rows.map((row) => `${printable(indent + line(row)).trimEnd()}\n`).join('');
}
