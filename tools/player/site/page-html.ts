import { FILES, type PlayerBuild, type Site } from '../contracts/site';

/** The worker compiles midlets to JavaScript, hence `unsafe-eval`. Nothing may be fetched from elsewhere. */
export const CONTENT_POLICY =
  "default-src 'self'; script-src 'self' 'unsafe-eval'; img-src 'self' data:; base-uri 'none'; form-action 'none'";

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Every address in it is relative, so it works under any path. */
export function pageHtml(build: PlayerBuild, site: Site): string {
  const first = site.games.find(({ id }) => id === site.opens);
  const preload = first ? `\n<link rel="preload" href="${FILES}/${first.file}" as="fetch" crossorigin>` : '';
  const chunks = build.imports.map((name) => `\n<link rel="modulepreload" href="${FILES}/${name}">`).join('');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="theme-color" content="#fdfcfa" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="#171a20" media="(prefers-color-scheme: dark)">
<title>${first ? `${escapeHtml(first.name)} · ` : ''}Softkey</title>
<link rel="icon" href="icon.svg">${site.served ? '' : '\n<link rel="manifest" href="manifest.webmanifest">'}
<link rel="stylesheet" href="${FILES}/${build.style}">${chunks}${preload}
<script type="application/json" id="site">${JSON.stringify(site).replaceAll('<', '\\u003c')}</script>
<script type="module" src="${FILES}/${build.script}"></script>
</head>
<body><noscript>This player needs JavaScript.</noscript></body>
</html>
`;
}
