import { join } from 'node:path';
import { InputError } from '#kernel/input-error';
import { type Output, writeUserFiles } from '#tools/node/files';
import { type Result, crashed } from './case';
import { htmlReport, isHtmlReport } from './html-report';
import { isJunitXml, junitXml } from './junit';

/** Where `--junit` and `--html` send the reports of a run. */
export class ReportFiles {
  readonly page: string | undefined;
  readonly #junit: string | undefined;

  constructor({ junit, html }: { readonly junit?: string; readonly html?: string }) {
    this.#junit = junit;
    this.page = html === undefined ? undefined : join(html, 'index.html');
  }

  write(results: readonly Result[], summary: string): void {
    writeUserFiles(this.#outputs(results, summary));
  }

  /** Says that there is no result yet, so that a run which is killed leaves no earlier report standing. */
  begin(): void {
    this.write([failureOfRun('The run has not finished.')], 'The run has not finished');
  }

  /** Says why the run could not be done. Its inputs may not all be known, so only reports are replaced. */
  abort(reason: string): void {
    for (const output of this.#outputs([failureOfRun(reason)], 'The run failed')) {
      try {
        writeUserFiles([{ isOwn: isJunitXml, ...output }]);
      } catch (error) {
        // The user is about to be told `reason`, which may be this very refusal.
        if (!(error instanceof InputError)) throw error;
      }
    }
  }

  #outputs(results: readonly Result[], summary: string): Output[] {
    const { page } = this;
    return [
      ...(this.#junit === undefined ? [] : [{ path: this.#junit, data: junitXml(results) }]),
      ...(page === undefined
        ? []
        : [{ path: page, data: htmlReport(results, summary), isOwn: isHtmlReport }]),
    ];
  }
}

function failureOfRun(message: string): Result {
  return {
    flow: 'softkey test',
    title: undefined,
    device: 'every handset',
    status: 'failed',
    seconds: 0,
    ...crashed(message),
  };
}
