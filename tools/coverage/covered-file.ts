import type { FileCoverageData, Location, Range } from 'istanbul-lib-coverage';

/** From a line and a column to the end of that line, or to another place. Lines count from 1, and columns from 0. */
export function rangeOf(line: number, column = 0, end: Location = { line, column: 9999 }): Range {
  return { start: { line, column }, end };
}

/** What was reached in one file, in Istanbul's form. A count is 1 or 0. */
export class CoveredFile {
  readonly data: FileCoverageData;
  /** The lines that stand in for a source that is not there: one for each method. */
  readonly listing: string[] = [];
  readonly #lines = new Map<number, number>();
  readonly #names = new Map<string, number>();
  #count = 0;

  constructor(path: string) {
    this.data = { path, statementMap: {}, fnMap: {}, branchMap: {}, s: {}, f: {}, b: {} };
  }

  addStatement(range: Range, isReached: boolean): void {
    this.data.statementMap[this.#count] = range;
    this.data.s[this.#count++] = Number(isReached);
  }

  /** A whole line as one statement. It is reached if any of its code is. */
  addLine(line: number, isReached: boolean): void {
    const known = this.#lines.get(line);
    if (known !== undefined) return void (this.data.s[known] ||= Number(isReached));
    this.#lines.set(line, this.#count);
    this.addStatement(rangeOf(line), isReached);
  }

  /** lcov tells functions apart by name, and ends a name at a comma. */
  addFunction(title: string, range: Range, isReached: boolean): void {
    const plain = title.replace(/[,\p{Cc}]/gu, ' ');
    const count = (this.#names.get(plain) ?? 0) + 1;
    this.#names.set(plain, count);
    const name = count === 1 ? plain : `${plain} ${count}`;
    this.data.fnMap[this.#count] = { name, decl: range, loc: range, line: range.start.line };
    this.data.f[this.#count++] = Number(isReached);
  }

  addChoice(type: string, loc: Range, branches: readonly (readonly [Range, isReached: boolean])[]): void {
    this.data.branchMap[this.#count] = {
      type,
      loc,
      line: loc.start.line,
      locations: branches.map(([range]) => range),
    };
    this.data.b[this.#count++] = branches.map(([, isReached]) => Number(isReached));
  }

  /** Adds a method that has no source, on a line of its own. */
  list(title: string, isReached: boolean): void {
    const line = this.listing.push(title.replace(/\p{Cc}/gu, ' '));
    this.addFunction(title, rangeOf(line), isReached);
    this.addLine(line, isReached);
  }
}

/** The files of one suite, by path. */
export class CoveredFiles extends Map<string, CoveredFile> {
  at(path: string): CoveredFile {
    if (!this.has(path)) this.set(path, new CoveredFile(path));
    return this.get(path)!;
  }

  /** The file for code with no source. Its names come from a bundle, and become the path of a page of the report. */
  listingAt(suiteName: string, name: string): CoveredFile {
    const safe = (part: string): string => part.replace(/[^\p{L}\p{N}$.-]|^\.|^$/gu, '_').slice(-100);
    return this.at([suiteName, ...name.split('/')].map(safe).join('/'));
  }
}
