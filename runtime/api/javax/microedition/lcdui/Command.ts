import { notNull } from '#api/java/lang/checks';
import { declareFacts } from '#api/member-facts';
import { traceWith } from '#kernel';
import { type KeptText, handBack, keepOptionalText, keepText } from '#api/java/lang/kept-text';
import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { optionalText } from '#api/ui/checks';

/** A command as it was made. It runs no override of the midlet's, so it can be called between jobs. */
export let detailsOf: (command: Command) => {
  label: string;
  longLabel: string | null;
  type: number;
  priority: number;
};

/** Something the user can ask for, by a soft key or the options menu. A lower priority comes first. */
export class Command {
  static readonly SCREEN = 1;
  static readonly BACK = 2;
  static readonly CANCEL = 3;
  static readonly OK = 4;
  static readonly HELP = 5;
  static readonly STOP = 6;
  static readonly EXIT = 7;
  static readonly ITEM = 8;

  readonly #label: KeptText;
  readonly #longLabel: KeptText | null;
  readonly #type: number;
  readonly #priority: number;

  constructor(label: string, commandType: number, priority: number);
  constructor(shortLabel: string, longLabel: string | null, commandType: number, priority: number);
  constructor(label: string, second: string | number | null, third: number, fourth?: number) {
    const short = typeof second === 'number';
    this.#label = keepText(notNull(label, 'label'));
    this.#longLabel = short ? null : keepOptionalText(second);
    this.#type = (short ? second : third) | 0;
    this.#priority = (short ? third : fourth!) | 0;
    if (this.#type < Command.SCREEN || this.#type > Command.ITEM) {
      throw new IllegalArgumentException(`${this.#type} is not a command type`);
    }
  }

  static {
    traceWith(this, (command, visit) => (visit(command.#label), visit(command.#longLabel), 0));
    detailsOf = (command) => ({
      label: String(command.#label),
      longLabel: optionalText(command.#longLabel),
      type: command.#type,
      priority: command.#priority,
    });
  }

  getLabel(): string {
    return handBack(this.#label);
  }

  getLongLabel(): string | null {
    return handBack(this.#longLabel);
  }

  getCommandType(): number {
    return this.#type;
  }

  getPriority(): number {
    return this.#priority;
  }
}

declareFacts(Command, { keepsStrings: ['<init>'] });
