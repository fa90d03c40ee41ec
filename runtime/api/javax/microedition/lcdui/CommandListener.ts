import type { Blocking } from '#kernel';
import type { Command } from './Command';
import type { Displayable } from './Displayable';

/** Gets the commands of a screen, on the event thread. */
export interface CommandListener {
  commandAction(command: Command, displayable: Displayable): Blocking<void>;
}
