import { effect, untracked } from '@preact/signals';
import { recording } from './flow-recorder';
import { attempt, show } from './notices';
import { current, play } from './player';
import { openAtLoad } from './resume';
import { catalogue, isOutdated, site } from './site';

/**
 * Starts the game that the page opens on, and starts it again whenever it has been rebuilt while it is the one
 * on show. A recording is never interrupted: the game restarts when that has been written.
 */
export function followBuilds(onStarted: () => Promise<void>): void {
  let started: { id: string; file?: string } | undefined;
  let hasOpened = false;
  const startLatest = async (): Promise<void> => {
    const { games, opens } = catalogue.value;
    const game = games.find(({ id }) => id === opens);
    if (!hasOpened) {
      [hasOpened, started] = [true, game];
      await openAtLoad(game, site.firstRun.steps);
      // A build that came in the meantime was asked for sooner than this one, and has lost to it.
      if (game && game !== started && current.value?.game.file === game.file) {
        started = game;
        return startLatest();
      }
    } else if (game !== undefined && game.file !== started?.file) {
      const isOnShow = current.value === null || current.value.game.id === started?.id;
      started = game;
      if (isOnShow && recording.value === null) await play(game, { steps: site.firstRun.steps });
      else if (isOnShow)
        show({
          text: `${game.name} has been rebuilt. The recording goes on with the old build.`,
          tone: 'error',
        });
    }
    await onStarted();
  };
  catalogue.subscribe(() => attempt(startLatest));

  effect(() => {
    if (!isOutdated.value || recording.value !== null) return;
    untracked(() => attempt(() => Promise.resolve(current.value?.close(true)).then(() => location.reload())));
  });
}
