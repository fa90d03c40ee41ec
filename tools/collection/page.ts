import { Markup, markup } from '#tools/flows/markup';
import { type Game, RESULTS } from './game';

const HEAD = '<!doctype html>\n<meta name="generator" content="softkey corpus">\n';

export const isPage = (file: Buffer): boolean => file.toString('latin1', 0, HEAD.length) === HEAD;

const STYLE = new Markup(`
:root { color-scheme: light dark; --line: #8884; font: 15px/1.4 system-ui, sans-serif }
body { margin: 1.5rem } h1 { margin: 0 0 .8rem } input, select { font: inherit; padding: .3rem .5rem }
form { display: flex; flex-wrap: wrap; gap: .6rem; align-items: center; margin-bottom: 1.2rem }
main { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fill, minmax(min(22rem, 100%), 1fr)) }
article { border: 1px solid var(--line); border-radius: 10px; padding: .9rem; overflow-wrap: anywhere }
h2 { display: flex; gap: .5rem; align-items: center; font-size: 1.1rem; margin: 0 } p { margin: .3rem 0 }
img { object-fit: contain } h2 img { image-rendering: pixelated; width: 32px; height: 32px }
.pictures { display: grid; grid-template-columns: 1fr 1fr; gap: .5rem; margin: .6rem 0 }
.pictures img { width: 100%; aspect-ratio: 3 / 4; background: #8882 } small { opacity: .75 }
.result { background: #b3261e; color: #fff; border-radius: 4px; padding: 0 .4rem } .ok { background: #1a7f37 }
.stuck, .blank { background: #8a5a00 } pre { white-space: pre-wrap; font-size: .8rem } summary { cursor: pointer }
`);

const SCRIPT = new Markup(`
const form = document.querySelector('form');
const games = [...document.querySelectorAll('article')];
form.onsubmit = (event) => event.preventDefault();
(form.oninput = () => {
  const words = form.words.value.toLowerCase().split(' ');
  for (const game of games) {
    const text = game.textContent.toLowerCase();
    const isChosen = ['result', 'reached'].every((key) => ['', game.dataset[key]].includes(form[key].value));
    game.hidden = !isChosen || !words.every((word) => text.includes(word));
  }
  form.shown.value = games.filter((game) => !game.hidden).length + ' shown';
})();
`);

const REACHED = {
  play: 'reached play',
  menus: 'reached its menus',
  splash: 'never left its splash',
  nothing: 'showed nothing',
};

function card(game: Game): Markup {
  const { file, name, vendor, version, icon, pictures, result, reached, screens, error, duplicates } = game;
  const picture = (path: string, alt: string): Markup =>
    markup`<a href="${path}"><img src="${path}" alt="${alt}" loading="lazy"></a>`;
  const progress = `${REACHED[reached]}, ${screens} screen${screens === 1 ? '' : 's'}, on ${game.handset}`;
  return markup`<article data-result="${result}" data-reached="${reached}">
<h2>${icon !== null && markup`<img src="${icon}" alt="" loading="lazy">`}${name ?? file}</h2>
<p>${[vendor, version].filter(Boolean).join(', ')}</p>
${pictures !== null && markup`<div class="pictures">${picture(pictures.opening, 'Opening')}${picture(pictures.play, 'Play')}</div>`}
<p><span class="result ${result}">${result}</span> ${game.handset !== null && progress}</p>
${error !== null && markup`<details><summary>${error.split('\n')[0].slice(0, 100)}</summary><pre>${error}</pre></details>`}
<p><small>${game.apis.join(', ')}</small></p>
<p><small>${file}${game.hash !== null && markup`<br>SHA-256 ${game.hash}`}</small></p>
${duplicates.length > 0 && markup`<details><summary>Duplicates: ${duplicates.length}</summary><small>${duplicates.join(', ')}</small></details>`}
</article>\n`;
}

function filter(
  games: readonly Game[],
  key: 'result' | 'reached',
  label: string,
  values: readonly string[],
): Markup {
  const options = values.map((value) => {
    const count = games.filter((game) => game[key] === value).length;
    return count > 0 && markup`<option value="${value}">${value} (${count})</option>`;
  });
  return markup`<select name="${key}" aria-label="${label}"><option value="">${label}</option>${options}</select>`;
}

/** A page that opens from disk, with a card for each game. */
export function pageOf(games: readonly Game[]): string {
  const title = `${games.length} game${games.length === 1 ? '' : 's'}`;
  const page = markup`<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>${title}</title><style>${STYLE}</style>
<h1>${title}</h1>
<form><input type="search" name="words" placeholder="Name, vendor, handset or API" aria-label="Search" size="30">
${filter(games, 'result', 'Any result', RESULTS)}${filter(games, 'reached', 'Any stage', Object.keys(REACHED))}
<output name="shown"></output></form>
<main>${games.map(card)}</main>
<script>${SCRIPT}</script></html>\n`;
  return HEAD + page.text;
}
