import type { Blocking } from '#kernel';
import type { Command } from './Command';
import type { Item } from './Item';

/** Gets the commands of an item, on the event thread. */
export interface ItemCommandListener {
  commandAction(command: Command, item: Item): Blocking<void>;
}
