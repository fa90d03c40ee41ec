import { notNull } from '#api/java/lang/checks';
import { Command, detailsOf } from '#api/javax/microedition/lcdui/Command';
import type { Blocking } from '#kernel';

/** Something that the user can ask for by name: a command of the midlet's, or one of the system's. */
export interface Action {
  readonly label: string;
  /** For a menu, which has more room. */
  readonly longLabel: string;
  /** A type of `Command`. */
  readonly type: number;
  readonly priority: number;
  /** Set on the system's editing aids, which reports do not list among the commands. */
  readonly isEditingAid?: boolean;
  readonly run: () => Blocking<unknown>;
}

/** What a phone calls a command of each type that has no label. */
const TYPE_LABELS = ['', 'Select', 'Back', 'Cancel', 'OK', 'Help', 'Stop', 'Exit', 'Select'];

/** The types that belong on the right soft key, the likeliest first. */
const RETREATS: readonly number[] = [Command.STOP, Command.CANCEL, Command.BACK, Command.EXIT];

/** Refuses what is not a Command while the midlet's call is still on the stack. */
export function checkCommand(command: Command): Command {
  detailsOf(notNull(command, 'cmd'));
  return command;
}

export function commandAction(command: Command, run: () => Blocking<unknown>): Action {
  const { label: given, longLabel, type, priority } = detailsOf(command);
  const label = given || longLabel || TYPE_LABELS[type];
  return { label, longLabel: longLabel || label, type, priority, run };
}

export function systemAction(label: string, type: number, run: () => Blocking<unknown>): Action {
  return { label, longLabel: label, type, priority: Infinity, run };
}

export function byPriority(actions: Action[]): Action[] {
  return actions.sort((a, b) => a.priority - b.priority || 0);
}

/** What the two soft keys do. The left one opens a menu if it has more than one action. */
export interface SoftKeys {
  readonly left: readonly Action[];
  readonly right: Action | null;
}

/** The way back, if there is one among `actions`. */
export function retreatOf(actions: readonly Action[]): Action | null {
  for (const type of RETREATS) {
    const action = actions.find((each) => each.type === type);
    if (action) return action;
  }
  return null;
}

/** The way back goes to the right. `primary`, which the fire key does, fills a left key that is free. */
export function assignSoftKeys(actions: readonly Action[], primary: Action | null): SoftKeys {
  const right = retreatOf(actions) ?? (actions.length === 2 ? actions[1] : null);
  const left = actions.filter((action) => action !== right);
  return { left: left.length === 0 && primary ? [primary] : left, right };
}

/** The index of the first entry with exactly this name, else of the first whose name contains it, or -1. */
export function findNamed<T>(entries: readonly T[], name: string, namesOf: (entry: T) => string[]): number {
  const exact = entries.findIndex((entry) => namesOf(entry).some((each) => each.trim() === name.trim()));
  return exact >= 0
    ? exact
    : entries.findIndex((entry) => namesOf(entry).some((each) => each.includes(name)));
}

export function labelsOf(action: Action): string[] {
  return [action.label, action.longLabel];
}
