import { readFileSync } from 'node:fs';
import { type RequestSummary, outcomeOf } from '#driver/session/requests';
import { formatDuration } from '#driver/steps/units';
import type { Result } from './case';
import { groupByFlow } from './junit';
import { Markup, markup } from './markup';

const MAX_REQUESTS = 500;
const SIGNS = { passed: '✓', failed: '✗', skipped: '–' };

const STYLE = new Markup(`
:root { color-scheme: light dark; --line: #8884; --passed: #1a7f37; --failed: #cf222e; font: 15px/1.5 system-ui, sans-serif }
@media (prefers-color-scheme: dark) { :root { --passed: #4ac26b; --failed: #ff7b72 } }
body { max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { font-size: 1.15rem; margin-bottom: 0 } h3 { font-size: 1rem; margin-bottom: .4rem }
small, figcaption, .skipped { opacity: .7 } .passed { color: var(--passed) } .failed, .failed a { color: var(--failed); font-weight: 600 }
.scroll { overflow-x: auto } table { border-collapse: collapse; margin: 1rem 0 }
th, td { border-bottom: 1px solid var(--line); padding: .35rem .8rem; text-align: center; white-space: nowrap }
th:first-child { text-align: left; padding-left: 0 } tbody th { font-weight: 500 } th small { display: block; font-weight: 400 }
section { border: 1px solid var(--line); border-radius: 10px; margin: 1.5rem 0; padding: 0 1.2rem 1rem }
pre { background: #8881; border-radius: 6px; padding: .8rem; white-space: pre-wrap; overflow-wrap: anywhere }
.row { display: flex; gap: 1rem; overflow-x: auto; align-items: flex-start } figure { margin: 0; width: min-content }
figcaption { font-size: .85rem; overflow-wrap: anywhere } img { image-rendering: pixelated; outline: 1px solid var(--line); margin: 3px }
.film { display: flex; flex-direction: row-reverse; overflow-x: auto } .film .row { flex: none; margin-right: auto; overflow: visible }
.requests td, .requests th { text-align: left } .requests .url { white-space: normal; overflow-wrap: anywhere } summary { cursor: pointer }
.film img { height: 160px } .film figure:last-child img { outline: 3px solid var(--failed) }
`);

function figure(png: Uint8Array, caption: string): Markup {
  const source = `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
  return markup`<figure><img src="${source}" alt="${caption}"><figcaption>${caption}</figcaption></figure>`;
}

function requestTable(requests: readonly RequestSummary[]): Markup {
  const rows = requests
    .slice(-MAX_REQUESTS)
    .map(
      (request) =>
        markup`<tr><td>${formatDuration(request.time)}</td><td>${request.method}</td><td class="url">${request.url}</td><td class="url">${outcomeOf(request)}</td></tr>\n`,
    );
  const earlier = requests.length - rows.length;
  return markup`${earlier > 0 && markup`<small>${earlier} earlier ones are left out.</small>`}<table class="requests"><tr><th>Time</th><th>Method</th><th>URL</th><th>Outcome</th></tr>${rows}</table>`;
}

function passedRequests({ flow, device, status, requests = [] }: Result): Markup | false {
  if (status !== 'passed' || requests.length === 0) return false;
  return markup`<details><summary>The connections of ${flow} on ${device}</summary>${requestTable(requests)}</details>\n`;
}

/** The film strip scrolls from its right end, so that it opens on the failing frame. */
function failureSection(
  { flow, device, location, failure, output, requests = [] }: Result,
  id: number,
): Markup {
  const { message, pictures, film } = failure!;
  const frames = film.map(({ png, step, time }) => figure(png, `${formatDuration(time)} · ${step}`));
  return markup`<section id="case-${id}"><h2><span class="failed">✗</span> ${flow} on ${device}</h2><small>${location}</small>
<pre>${message}</pre>
<div class="row">${Object.entries(pictures).map(([kind, path]) => figure(readFileSync(path), kind))}</div>
${frames.length > 0 && markup`<h3>The screen after each step</h3><div class="film"><div class="row">${frames}</div></div>`}
${requests.length > 0 && markup`<h3>Its connections</h3>${requestTable(requests)}`}
${output !== '' && markup`<h3>What the midlet printed</h3><pre>${output.slice(-20_000)}</pre>`}</section>`;
}

const TITLE = '<title>Softkey test report</title>';

export function isHtmlReport(file: Buffer): boolean {
  return file.includes(`${TITLE}<style>`);
}

/** One page with its pictures inside it and no script, so that it opens from disk or from a CI artefact. */
export function htmlReport(results: readonly Result[], summary: string): string {
  const devices = [...new Set(results.map(({ device }) => device))];
  const failed = results.filter(({ status }) => status === 'failed');
  const cell = (result: Result | undefined): Markup => {
    if (result === undefined) return markup`<td></td>`;
    const { status, skip, phoneTime } = result;
    const sign =
      status === 'failed' ? markup`<a href="#case-${failed.indexOf(result)}">✗ failed</a>` : SIGNS[status];
    return markup`<td class="${status}" title="${skip ?? `${status}, ${formatDuration(phoneTime)} of phone time`}">${sign}</td>`;
  };
  const rows = [...groupByFlow(results)].map(
    ([flow, cases]) =>
      markup`<tr><th>${flow}<small>${cases[0].title}</small></th>${devices.map((id) => cell(cases.find(({ device }) => device === id)))}</tr>\n`,
  );
  return markup`<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
${new Markup(TITLE)}<style>${STYLE}</style>
<h1>Softkey test report</h1><p class="${failed.length > 0 ? 'failed' : 'passed'}">${summary}</p>
<div class="scroll"><table><thead><tr><th>Flow</th>${devices.map((id) => markup`<th>${id}</th>`)}</tr></thead>
<tbody>${rows}</tbody></table></div>
${failed.map(failureSection)}${results.map(passedRequests)}</html>\n`.text;
}
