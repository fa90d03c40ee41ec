import { useSignal } from '@preact/signals';
import { Maximize2, Minimize2, Plus, Trash2 } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import type { GameSummary } from '../../contracts/site';
import { coverOf } from '../covers';
import { games, isLibraryLoaded, recentIds, removeGame } from '../library';
import { attempt } from '../notices';
import { current } from '../player';
import { open } from '../resume';
import { site } from '../site';
import { pickFiles } from '../user-files';
import { Button, IconButton } from './controls';
import { openFiles } from './drop-target';
import { isExpanded, isLibraryOnly, revealStage } from './panel-state';

const CAN_DROP = !matchMedia('(pointer: coarse)').matches;

/** The game's title screen, which is fetched or made when it comes into view. Its icon stands in until then. */
function Cover({ game }: { game: GameSummary }): VNode {
  const element = useRef<HTMLSpanElement>(null);
  const picture = useSignal<string | null>(null);
  const isIconBroken = useSignal(false);
  useEffect(() => {
    let isInView = false;
    const observer = new IntersectionObserver((entries) => {
      isInView = entries.at(-1)!.isIntersecting;
      // Without a cover the icon stays, and storage that fails is reported elsewhere.
      if (isInView)
        coverOf(game, () => isInView).then(
          (found) => (picture.value = found),
          () => undefined,
        );
    });
    observer.observe(element.current!);
    return () => {
      isInView = false;
      observer.disconnect();
    };
  }, [game.file, game.profile.id]);
  const icon = game.icon && !isIconBroken.value && (
    <img class="game-icon" src={game.icon} alt="" onError={() => (isIconBroken.value = true)} />
  );
  return (
    <span
      class="cover"
      ref={element}
      data-initial={icon ? undefined : game.name.match(/./u)?.[0]}
      aria-hidden
    >
      {picture.value ? <img src={picture.value} alt="" /> : icon}
    </span>
  );
}

async function remove(game: GameSummary): Promise<void> {
  if (confirm(`Remove ${game.name} from the library? Its saves stay.`)) await removeGame(game);
}

/** Builds of one game for several handsets are told apart by the handset. */
function Tile({ game, hasNamesake }: { game: GameSummary; hasNamesake: boolean }): VNode {
  const about = (hasNamesake ? [game.profile.name, game.version] : [game.vendor, game.version])
    .filter(Boolean)
    .join(' · ');
  const start = (): void => {
    revealStage();
    attempt(() => open(game));
  };
  return (
    <li aria-current={game.id === current.value?.game.id}>
      <button class="tile" aria-label={`Play ${game.name}`} title={`${game.name}\n${about}`} onClick={start}>
        <Cover game={game} />
        <strong>{game.name}</strong>
      </button>
      <small>{about}</small>
      {game.file === undefined && (
        <IconButton icon={Trash2} label={`Remove ${game.name}`} onClick={() => remove(game)} />
      )}
    </li>
  );
}

function chooseGames(): void {
  attempt(async () => openFiles(await pickFiles({ multiple: true })));
}

/** Without accents and capitals, as people type a search. */
const plain = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

export function GamesTab(): VNode {
  const search = useSignal('');
  // The order holds while the list is on show, so that no game moves away under the pointer.
  const recent = useMemo(recentIds, [isLibraryLoaded.value, current.value === null, games.value.length]);
  const rank = ({ id }: GameSummary): number => (recent.includes(id) ? recent.indexOf(id) : recent.length);
  const counts = new Map<string, number>();
  for (const { name } of games.value) counts.set(name, (counts.get(name) ?? 0) + 1);
  const words = plain(search.value).split(/\s+/);
  const found = games.value.filter(({ name, vendor, profile }) =>
    words.every((word) => plain(`${name} ${vendor} ${profile.name}`).includes(word)),
  );
  return (
    <>
      {games.value.length > 0 && (
        <div class="library-bar">
          <input
            type="search"
            aria-label="Search the library"
            placeholder={games.value.length > 1 ? `Search ${games.value.length} games` : 'Search'}
            onInput={({ currentTarget }) => (search.value = currentTarget.value)}
          />
          <IconButton icon={Plus} label="Add games" onClick={chooseGames} />
          {!isLibraryOnly.value && (
            <IconButton
              icon={isExpanded.value ? Minimize2 : Maximize2}
              label={isExpanded.value ? 'Back to the game' : 'Fill the window'}
              onClick={() => (isExpanded.value = !isExpanded.value)}
            />
          )}
        </div>
      )}
      {found.length === 0 && games.value.length > 0 && (
        <p class="hint" role="status">
          No game matches “{search.value.trim()}”.
        </p>
      )}
      <ul class="tiles" aria-label="Library">
        {found
          .sort((a, b) => rank(a) - rank(b))
          .map((game) => (
            <Tile key={game.id} game={game} hasNamesake={counts.get(game.name)! > 1} />
          ))}
      </ul>
      <div class="add">
        <Plus size={20} aria-hidden />
        <p>{CAN_DROP ? 'Drop JARs, a folder or a zip anywhere' : 'Add JARs, or a zip of them'}</p>
        <div class="row">
          <Button primary onClick={chooseGames}>
            Add a game
          </Button>
          <Button onClick={() => attempt(async () => openFiles(await pickFiles({ webkitdirectory: true })))}>
            Add a folder
          </Button>
        </div>
        <p class="hint">
          Games and saves stay {site.served ? 'in your data folder' : 'in this browser'}.{' '}
          <a href="licences.txt" target="_blank">
            Licences
          </a>
        </p>
      </div>
    </>
  );
}
