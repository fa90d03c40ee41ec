import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { decodeText } from '#suite/text';
import { filesUnder } from '#tools/build/resources';
import { type Output, checkOutputs, readUserFile, writeUserFiles } from '#tools/node/files';
import type { CoveredFile } from './covered-file';
import { readRecordings } from './recording';
import { coveredFilesOf, summaryOf } from './summary';

const LCOV = 'lcov.info';
const PAGE = 'index.html';

function isOwnPage(existing: Buffer): boolean {
  return existing.includes('<title>Code coverage report for ');
}

async function coveredFilesIn(recordings: string): Promise<CoveredFile[]> {
  const files: CoveredFile[] = [];
  for (const { suite, reached } of readRecordings(recordings)) {
    for (const file of await coveredFilesOf(suite, reached)) {
      // Two builds with no source may have one name, and different methods.
      const isTaken = (): boolean => files.some(({ data }) => data.path === file.data.path);
      while (file.listing.length > 0 && isTaken()) file.data.path = `_${file.data.path}`;
      files.push(file);
    }
  }
  return files;
}

/** The lcov file and the HTML pages of some runs. */
export class CoverageReport {
  /** The folder in which the runs keep what they reach. */
  readonly recordings: string;

  constructor(private readonly folder: string) {
    checkOutputs([LCOV, PAGE].map((name) => this.#outputOf(name)));
    this.recordings = mkdtempSync(join(tmpdir(), 'softkey-coverage-'));
  }

  /** Gives the lines to tell the user. */
  async write(): Promise<string> {
    const files = await coveredFilesIn(this.recordings);
    const [{ default: coverage }, { default: report }, { default: reports }] = await Promise.all([
      import('istanbul-lib-coverage'),
      import('istanbul-lib-report'),
      import('istanbul-reports'),
    ]);
    const coverageMap = coverage.createCoverageMap();
    const listings = new Map<string, string>();
    for (const { data, listing } of files) {
      const path = resolve(data.path);
      coverageMap.addFileCoverage({ ...data, path });
      if (listing.length > 0) listings.set(path, listing.join('\n'));
    }
    // The library turns two control characters of a source into the brackets of tags.
    const sourceFinder = (path: string): string =>
      listings.get(path) ?? decodeText(readUserFile(path)).replace(/[^\P{Cc}\t\r\n]/gu, ' ');
    const dir = join(this.recordings, 'report');
    const context = report.createContext({ dir, coverageMap, sourceFinder });
    for (const kind of ['lcovonly', 'html'] as const) reports.create(kind).execute(context);
    writeUserFiles([...filesUnder(dir)].map(([name, data]) => ({ ...this.#outputOf(name), data })));
    const summary = await summaryOf(files);
    return `${summary}\nThe coverage report is ${relative('.', join(this.folder, PAGE))}`;
  }

  close(): void {
    rmSync(this.recordings, { recursive: true, force: true });
  }

  /** The report's styles and scripts do not say who made them, so its front page speaks for them. */
  #outputOf(name: string): Omit<Output, 'data'> {
    const page = join(this.folder, PAGE);
    const isOwn = (existing: Buffer): boolean => {
      if (name === LCOV) return existing.length === 0 || existing.toString('utf8', 0, 3) === 'TN:';
      return name.endsWith('.html') ? isOwnPage(existing) : existsSync(page) && isOwnPage(readFileSync(page));
    };
    return { path: join(this.folder, name), isOwn };
  }
}
