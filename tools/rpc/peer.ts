/** What two peers send each other. A call without an id wants no reply. The workers of earlier releases speak it too. */
export type Message =
  | { id?: number; method: string; args: unknown[] }
  | { id: number; value: unknown }
  | { id: number; error: { name: string; message: string } };

export type Methods<T> = { [Name in keyof T]: (...args: never[]) => unknown };

interface Waiter {
  resolve(value: never): void;
  reject(error: Error): void;
}

/** Calls the methods of an object at the other end of a channel, and answers its calls on `local`. */
export class Peer<Remote extends Methods<Remote>> {
  readonly #send: (message: Message) => void;
  readonly #local: Map<string, (...args: unknown[]) => unknown>;
  readonly #waiting = new Map<number, Waiter>();
  #lastId = 0;

  constructor(send: (message: Message) => void, local: object) {
    this.#send = send;
    this.#local = new Map(Object.entries(local));
  }

  call<Name extends keyof Remote & string>(
    method: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = ++this.#lastId;
      this.#waiting.set(id, { resolve, reject });
      this.#send({ id, method, args });
    });
  }

  notify<Name extends keyof Remote & string>(method: Name, ...args: Parameters<Remote[Name]>): void {
    this.#send({ method, args });
  }

  /** Rejects only when a call that wants no reply has failed. */
  async receive(message: Message): Promise<void> {
    if (!('method' in message)) {
      const waiter = this.#waiting.get(message.id);
      this.#waiting.delete(message.id);
      if ('error' in message) waiter?.reject(namedError(message.error.name, message.error.message));
      else waiter?.resolve(message.value as never);
      return;
    }
    const { id, method, args } = message;
    try {
      const handler = this.#local.get(method);
      if (handler === undefined) throw new Error(`There is no method ${method}`);
      const value = await handler(...args);
      if (id !== undefined) this.#send({ id, value });
    } catch (error) {
      if (id === undefined) throw error;
      this.#send({ id, error: { name: (error as Error).name, message: messageOf(error) } });
    }
  }

  /** Fails the calls that still wait, because the channel has closed. */
  abandon(error: Error): void {
    for (const waiter of this.#waiting.values()) waiter.reject(error);
    this.#waiting.clear();
  }
}

/** Only the name and the message of an error cross a channel, so callers tell errors apart by name. */
export function namedError(name: string, message: string): Error {
  return Object.defineProperty(new Error(message), 'name', { value: name });
}

export function messageOf(error: unknown): string {
  return (error as Error | null)?.message ?? String(error);
}
