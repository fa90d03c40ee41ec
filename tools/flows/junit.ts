import type { Result } from './case';
import { type Markup, markup } from './markup';

export function groupByFlow(results: readonly Result[]): Map<string, Result[]> {
  const groups = new Map<string, Result[]>();
  for (const result of results) groups.set(result.flow, [...(groups.get(result.flow) ?? []), result]);
  return groups;
}

function totals(results: readonly Result[]): Markup {
  const count = (wanted: Result['status']): number =>
    results.filter(({ status }) => status === wanted).length;
  const time = results.reduce((sum, { seconds }) => sum + seconds, 0).toFixed(3);
  return markup`tests="${results.length}" failures="${count('failed')}" errors="0" skipped="${count('skipped')}" time="${time}"`;
}

function testCase({ flow, device, seconds, failure, location, skip, output }: Result): Markup {
  const inner = [
    failure &&
      markup`\n      <failure message="${failure.message.split('\n')[0]}">${location}\n${failure.message}</failure>`,
    skip !== undefined && markup`\n      <skipped message="${skip}"/>`,
    output !== '' && markup`\n      <system-out>${output}</system-out>`,
  ];
  return markup`    <testcase classname="${flow}" name="${device}" file="${flow}" time="${seconds.toFixed(3)}">${inner}\n    </testcase>\n`;
}

/** One suite for each flow, and one case for each handset. */
export function junitXml(results: readonly Result[]): string {
  const suites = [...groupByFlow(results)].map(
    ([flow, cases]) =>
      markup`  <testsuite name="${flow}" ${totals(cases)}>\n${cases.map(testCase)}  </testsuite>\n`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="softkey" ${totals(results)}>\n${suites}</testsuites>\n`
    .text;
}

export function isJunitXml(file: Buffer): boolean {
  return file.includes('<testsuites name="softkey" ');
}
