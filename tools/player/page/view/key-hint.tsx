import type { VNode } from 'preact';
import type { KeyName } from '#kernel';
import { workingCap } from '../input/keyboard';
import { settings } from '../settings';

const ROWS: readonly (readonly [meaning: string, keys: readonly KeyName[]])[] = [
  ['Fire', ['FIRE']],
  ['Move', ['LEFT', 'UP', 'DOWN', 'RIGHT']],
  ['Soft keys', ['SOFT1', 'SOFT2']],
];

/** Tells a first-time user which keys of the keyboard play, until they have pressed fire. A brief one names only fire. */
export function KeyHint({ isBrief }: { isBrief: boolean }): VNode | null {
  if (settings.value.hasFired) return null;
  return (
    <dl class={isBrief ? 'key-hint brief' : 'key-hint'} aria-label="How to play">
      {ROWS.slice(0, isBrief ? 1 : undefined).map(([meaning, keys]) => (
        <div>
          <dt>{meaning}</dt>
          <dd>
            {keys.map((key) => (
              <kbd class="cap">{workingCap(key) ?? '–'}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
