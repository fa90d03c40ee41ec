import { signal } from '@preact/signals';

const MAX_PIECES = 200;

export interface Printed {
  readonly text: string;
  readonly stream: 'out' | 'err';
}

/** The end of what a midlet has printed. */
export class MidletLog {
  readonly pieces = signal<readonly Printed[]>([]);

  add(text: string, stream: Printed['stream']): void {
    this.pieces.value = [...this.pieces.value.slice(-MAX_PIECES), { text, stream }];
  }
}
