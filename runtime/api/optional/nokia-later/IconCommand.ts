import { notNull } from '#api/java/lang/checks';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { Command } from '#api/javax/microedition/lcdui/Command';
import type { Image } from '#api/javax/microedition/lcdui/Image';
import { within } from '#api/javax/microedition/media/arguments';
import { traceWith } from '#kernel';

type Labels = [label: string] | [shortLabel: string, longLabel: string | null];
type WithSystemIcon = [commandType: number, priority: number, iconId: number];
type WithImages = [unselectedIcon: Image, selectedIcon: Image | null, commandType: number, priority: number];

const CUSTOM_ICONS = -1;

/** A Command with an icon. The screens here show its label. */
export class IconCommand extends Command {
  static readonly ICON_ADD_CONTACT = 0;
  static readonly ICON_BACK = 1;
  static readonly ICON_OPTIONS = 2;
  static readonly ICON_SEND_SMS = 3;
  static readonly ICON_OK = 4;

  readonly #iconId: number;
  readonly #images: readonly (Image | null)[];

  static {
    traceWith(IconCommand, (command, visit) => (visit(command.#images), 0));
  }

  constructor(...parts: [...Labels, ...(WithSystemIcon | WithImages)]) {
    const hasImages = typeof parts.at(-3) !== 'number';
    const rest = parts.slice(hasImages ? -4 : -3);
    const [label, longLabel = null] = parts.slice(0, -rest.length) as Labels;
    const [type, priority, iconId] = rest.slice(hasImages ? 2 : 0) as WithSystemIcon;
    super(label, longLabel, type, priority);
    this.#images = hasImages ? [notNull(rest[0] as Image), rest[1] as Image | null] : [null, null];
    this.#iconId = hasImages
      ? CUSTOM_ICONS
      : within(iconId, IconCommand.ICON_ADD_CONTACT, IconCommand.ICON_OK, 'icon');
    if (this.#iconId === IconCommand.ICON_BACK && type !== Command.BACK && type !== Command.EXIT)
      throw new IllegalArgumentException('Only a command of type BACK or EXIT may have that icon');
  }

  /** -1 if its icons are images. */
  getIconId(): number {
    return this.#iconId;
  }

  getUnselectedIcon(): Image | null {
    return this.#images[0];
  }

  getSelectedIcon(): Image | null {
    return this.#images[1];
  }
}
