/** What one method or one kind of drawing call has cost. */
export interface Account {
  cycles: number;
  calls: number;
}

/** Exact counts of where a phone's cycles go. Loaders emit the counting code only when a CPU has one. */
export class Profiler {
  readonly methods = new Map<string, Account>();
  readonly drawing = new Map<string, Account>();

  /** The account to which a method's code adds its calls and its own cycles. */
  method(name: string): Account {
    return accountIn(this.methods, name);
  }

  drew(call: string, cycles: number): void {
    const account = accountIn(this.drawing, call);
    account.cycles += cycles;
    account.calls++;
  }
}

function accountIn(accounts: Map<string, Account>, name: string): Account {
  let account = accounts.get(name);
  if (account === undefined) accounts.set(name, (account = { cycles: 0, calls: 0 }));
  return account;
}
