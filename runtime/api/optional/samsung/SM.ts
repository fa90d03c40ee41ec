import { IllegalArgumentException } from '#api/java/lang/exceptions';
import { checkPhoneNumber } from '#api/optional/messaging/outbox';

const MAX_CHARACTERS = 80;

/** A short message, for `SMS.send`. */
export class SM {
  #destination: string | null = null;
  #callback: string | null = null;
  #text: string | null = null;

  constructor();
  constructor(dest: string, callback: string | null, textMessage: string | null);
  constructor(dest?: string, callback: string | null = null, textMessage: string | null = null) {
    if (dest !== undefined) this.#destination = checkPhoneNumber(dest);
    this.#callback = callback;
    this.#text = checkText(textMessage);
  }

  getDestAddress(): string | null {
    return this.#destination;
  }

  setDestAddress(address: string): void {
    this.#destination = checkPhoneNumber(address);
  }

  getCallbackAddress(): string | null {
    return this.#callback;
  }

  setCallbackAddress(address: string | null): void {
    this.#callback = address;
  }

  getData(): string | null {
    return this.#text;
  }

  setData(textMessage: string | null): void {
    this.#text = checkText(textMessage);
  }
}

function checkText(text: string | null): string | null {
  if (text !== null && text.length > MAX_CHARACTERS)
    throw new IllegalArgumentException(`A message has at most ${MAX_CHARACTERS} characters`);
  return text;
}
