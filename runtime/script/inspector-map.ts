import {
  type SourceMapSegment,
  TraceMap,
  encodedMappings,
  presortedDecodedMap,
  traceSegment,
} from '@jridgewell/trace-mapping';
import type { MeteredScript } from './metered-script';

/**
 * The comment that leads an inspector from metered code to the author's files. `scriptMap` leads there from the
 * script before metering, and the metered code starts on `firstLine`.
 */
export function sourceMapComment(metered: MeteredScript, scriptMap: string, firstLine: number): string {
  const original = new TraceMap(scriptMap);
  const lines = metered.mappings().map((segments) => {
    let last: Readonly<SourceMapSegment> | null = null;
    return segments.flatMap(([column, , scriptLine, scriptColumn]): SourceMapSegment[] => {
      const found = traceSegment(original, scriptLine!, scriptColumn!);
      if (found === null || found === last) return [];
      last = found;
      return [found.with(0, column) as SourceMapSegment];
    });
  });
  const above = Array.from({ length: firstLine - 1 }, () => []);
  const mappings = encodedMappings(
    presortedDecodedMap({ version: 3, names: [], sources: [], mappings: [...above, ...lines] }),
  );
  const bytes = new TextEncoder().encode(JSON.stringify({ ...JSON.parse(scriptMap), mappings }));
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return `//# sourceMappingURL=data:application/json;charset=utf-8;base64,${base64}`;
}
