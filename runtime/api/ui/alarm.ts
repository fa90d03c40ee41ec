import type { Phone } from '#kernel';

/** A timer of the system's, which can be set again or cancelled. */
export class Alarm {
  readonly #phone: Phone;
  readonly #ring: () => void;
  #wakeUp: { cancel(): void } | null = null;

  constructor(phone: Phone, ring: () => void) {
    this.#phone = phone;
    this.#ring = () => {
      this.#wakeUp = null;
      ring();
    };
  }

  get isSet(): boolean {
    return this.#wakeUp !== null;
  }

  set(delay: number): void {
    this.#wakeUp?.cancel();
    this.#wakeUp = this.#phone.after(delay, this.#ring);
  }

  cancel(): void {
    this.#wakeUp?.cancel();
    this.#wakeUp = null;
  }
}
