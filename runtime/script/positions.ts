import { TraceMap, originalPositionFor, presortedDecodedMap, traceSegment } from '@jridgewell/trace-mapping';
import { originOfCopy } from './loops';
import { type MeteredScript, PROLOGUE } from './metered-script';

/** The file name that a script has in the host's stack traces. */
export const SCRIPT_URL = 'softkey-midlet.js';

const FRAME = new RegExp(`^\\s*(?:at (?:(.*) \\()?|(.*)@)${SCRIPT_URL}:(\\d+):(\\d+)`, 'gm');
/** What V8 and the compiler add to a function's name. */
const NAME_NOISE = /^(?:Object\.|\w*\.?<anonymous>$|eval$)|(?<=^|new )_(?=[A-Z])/;

function lineStarts(text: string, ends = /\r\n|[\n\r\u2028\u2029]/g): number[] {
  return [0, ...Array.from(text.matchAll(ends), (end) => end.index + end[0].length)];
}

/** Leads from places in a running script back to the lines of TypeScript that they came from. */
export class Positions {
  #map: TraceMap | undefined;
  #lines: number[] | undefined;
  #origins: ((line: number, column: number) => number | undefined) | undefined;

  constructor(
    private readonly script: string,
    private readonly scriptName: string,
    private readonly sourceMap: Uint8Array | undefined,
  ) {}

  /** Such as `court.ts:12:5`. It is undefined for code that the compiler added. */
  find(at: number): string | undefined {
    const place = this.origin(at);
    return place === null ? undefined : `${place.source}:${place.line}:${place.column + 1}`;
  }

  /** The same as data. Lines count from 1, and columns from 0. */
  origin(at: number): { source: string; line: number; column: number } | null {
    const offset = Math.max(0, at - PROLOGUE.length);
    const lines = (this.#lines ??= lineStarts(this.script));
    const index = lines.findLastIndex((start) => start <= offset);
    const place = { line: index + 1, column: offset - lines[index] };
    try {
      this.#map ??= new TraceMap(new TextDecoder().decode(this.sourceMap));
      const { source, line, column } = originalPositionFor(this.#map, place);
      return source === null ? null : { source, line, column };
    } catch {
      // A bundle need not carry a source map.
      return { source: this.scriptName, ...place };
    }
  }

  describe(at: number): string {
    return this.find(at) ?? this.scriptName;
  }

  /** The script's own frames in a stack trace of the host. The metered code starts on `firstLine`. */
  frames(stack: string, metered: MeteredScript, firstLine: number): string[] {
    const originOf = (this.#origins ??= originsIn(metered, PROLOGUE + this.script));
    let inner: MeteredScript['methods'][number] | undefined;
    return [...stack.matchAll(FRAME)].flatMap(([, v8Name, otherName, line, column]) => {
      // The lines round the metered code are the loader's own.
      const at = originOf(Number(line) - firstLine, Number(column) - 1);
      if (at === undefined) return [];
      const place = this.find(at);
      if (place === undefined) return [];
      const method = metered.methods
        .filter((each) => each.at <= at && at < each.end)
        .sort((a, b) => b.at - a.at)[0];
      // The body of an async function is a generator with no name, which the function itself only starts.
      if (
        method !== undefined &&
        method === inner &&
        this.script.startsWith('__async(', at - PROLOGUE.length)
      )
        return [];
      const given = (v8Name ?? otherName ?? '').replace(NAME_NOISE, '');
      inner = /(^|\.)(eval)?$/.test(given) ? method : undefined;
      const name = (inner?.name ?? given).replace(NAME_NOISE, '');
      return [name === '' ? `    at ${place}` : `    at ${name} (${place})`];
    });
  }
}

/** Leads from a line and a column of metered code, both counted from 0, to an offset in the script. */
function originsIn(
  metered: MeteredScript,
  source: string,
): (line: number, column: number) => number | undefined {
  const { code } = metered;
  const map = presortedDecodedMap({ version: 3, names: [], sources: [''], mappings: metered.mappings() });
  const starts = lineStarts(code);
  // The map's lines end only at line feeds.
  const [mapped, original] = [code, source].map((text) => lineStarts(text, /\n/g));
  return (line, column) => {
    if (starts[line] === undefined) return undefined;
    const offset = starts[line] + column;
    const row = mapped.findLastIndex((start) => start <= offset);
    const [, , sourceRow = row, sourceColumn = 0] = traceSegment(map, row, offset - mapped[row]) ?? [];
    return originOfCopy(code, offset) ?? original[sourceRow] + sourceColumn;
  };
}
