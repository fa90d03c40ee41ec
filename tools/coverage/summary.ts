import { SCRIPT_ATTRIBUTE } from '#suite/suite';
import type { CoveredFile } from './covered-file';
import type { CoveredSuite } from './recording';

export async function coveredFilesOf(
  suite: CoveredSuite,
  reached: ReadonlySet<string>,
): Promise<CoveredFile[]> {
  const script = suite.attributes.get(SCRIPT_ATTRIBUTE);
  const files =
    script === undefined
      ? (await import('./java')).javaCoverage(suite, reached)
      : (await import('./script')).scriptCoverage(suite, script, reached);
  return [...files.values()];
}

function share(covered: number, total: number, what: string): string[] {
  return total === 0 ? [] : [`${covered} of ${total} ${what} (${Math.floor((100 * covered) / total)}%)`];
}

/** Such as "Covered 12 of 40 lines (30%), 3 of 8 branches (37%), 2 of 5 methods (40%)." */
export async function summaryOf(files: readonly CoveredFile[]): Promise<string> {
  // Several suites may be built from one file, which counts once.
  const sources = (await import('istanbul-lib-coverage')).default.createCoverageMap();
  for (const { data, listing } of files)
    if (listing.length === 0) sources.addFileCoverage(structuredClone(data));
  const { lines, branches, functions } = sources.getCoverageSummary();
  const listed = files.filter(({ listing }) => listing.length > 0);
  const methods = listed.flatMap(({ data }) => Object.values(data.f));
  const classes = listed.filter(({ data }) => data.path.endsWith('.class'));
  const parts = [
    ...share(lines.covered, lines.total, 'lines'),
    ...share(branches.covered, branches.total, 'branches'),
    ...share(functions.covered + methods.filter(Boolean).length, functions.total + methods.length, 'methods'),
    ...share(
      classes.filter(({ data }) => Object.values(data.f).includes(1)).length,
      classes.length,
      'classes',
    ),
  ];
  return `Covered ${parts.join(', ') || 'nothing'}.`;
}
