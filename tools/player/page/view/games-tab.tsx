import { useSignal } from '@preact/signals';
import { Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import type { GameSummary } from '../../contracts/site';
import { games, removeGame } from '../library';
import { attempt } from '../notices';
import { current, play } from '../player';
import { site } from '../site';
import { pickFiles } from '../user-files';
import { IconButton } from './controls';
import { openFiles } from './drop-target';

const SEARCH_FROM = 12;

function Icon({ game }: { game: GameSummary }): VNode {
  const isBroken = useSignal(false);
  return (
    <span class="game-icon" aria-hidden>
      {game.icon && !isBroken.value ? (
        <img src={game.icon} alt="" onError={() => (isBroken.value = true)} />
      ) : (
        game.name.match(/./u)?.[0]
      )}
    </span>
  );
}

async function remove(game: GameSummary): Promise<void> {
  if (confirm(`Remove ${game.name} from the library? Its saves stay.`)) await removeGame(game);
}

export function GamesTab({ onPlay }: { onPlay: () => void }): VNode {
  const search = useSignal('');
  const wanted = search.value.toLowerCase();
  const start = (game: GameSummary): void => {
    onPlay();
    attempt(() => play(game));
  };
  return (
    <>
      {games.value.length >= SEARCH_FROM && (
        <input
          type="search"
          aria-label="Search the library"
          placeholder="Search"
          onInput={({ currentTarget }) => (search.value = currentTarget.value)}
        />
      )}
      <ul class="items" aria-label="Library">
        {games.value
          .filter(({ name, vendor }) => `${name} ${vendor}`.toLowerCase().includes(wanted))
          .map((game) => (
            <li key={game.id} aria-current={game.id === current.value?.game.id}>
              <button class="item" aria-label={`Play ${game.name}`} onClick={() => start(game)}>
                <Icon game={game} />
                <span>
                  <strong>{game.name}</strong>
                  <small>{[game.vendor, game.version].filter(Boolean).join(' · ')}</small>
                </span>
              </button>
              {game.file === undefined && (
                <IconButton icon={Trash2} label={`Remove ${game.name}`} onClick={() => remove(game)} />
              )}
            </li>
          ))}
      </ul>
      <button
        class="add"
        onClick={() => attempt(async () => openFiles(await pickFiles('.jar,.jad', true), onPlay))}
      >
        <Plus size={18} aria-hidden />
        <strong>Add a game</strong>
        <small>or drop a JAR or JAD anywhere</small>
      </button>
      <p class="hint">
        Games and saves stay {site.served ? 'in your data folder' : 'in this browser'}.{' '}
        <a href="licences.txt" target="_blank">
          Licences
        </a>
      </p>
    </>
  );
}
