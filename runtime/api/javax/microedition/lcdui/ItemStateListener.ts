import type { Blocking } from '#kernel';
import type { Item } from './Item';

/** Told when the user changes an item of a Form. The midlet's own changes do not count. */
export interface ItemStateListener {
  itemStateChanged(item: Item): Blocking<void>;
}
