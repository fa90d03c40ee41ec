import { currentPhone } from '#kernel';
import type { Machine } from './machine';

/** The service of a phone that holds its Java machine. */
export class MachineSlot {
  machine: Machine | null = null;
}

export function currentMachine(): Machine {
  return currentPhone().service(MachineSlot).machine!;
}
