import { autopilot } from './autopilot';
import type { Dice } from './course';
import { Flight, type FlightEvent, type Stick } from './flight';

/** After a flight ends, fire does nothing for this many steps, because the player may still be boosting. */
const DEAF_STEPS = 25;

export type Phase = 'title' | 'flying' | 'paused' | 'over';

/** The way from the title, behind which the autopilot flies, through a flight to its end. */
export class Game {
  phase: Phase = 'title';
  flight: Flight;
  private stepsOver = 0;

  constructor(
    private readonly dice: Dice,
    private readonly happened: (event: FlightEvent) => void,
  ) {
    this.flight = this.demonstration();
  }

  /** The autopilot's points do not count. */
  get score(): number {
    return this.phase === 'title' ? 0 : this.flight.score;
  }

  /** Whether `proceed` would start or resume a flight. */
  get isWaiting(): boolean {
    return this.phase === 'over' ? this.stepsOver >= DEAF_STEPS : this.phase !== 'flying';
  }

  proceed(): void {
    if (!this.isWaiting) return;
    if (this.phase !== 'paused') this.flight = new Flight(this.dice, this.happened);
    this.phase = 'flying';
    this.stepsOver = 0;
  }

  pause(): void {
    if (this.phase === 'flying') this.phase = 'paused';
  }

  update(stick: Stick): void {
    if (this.phase === 'paused') return;
    this.flight.update(this.phase === 'title' ? autopilot(this.flight) : stick);
    if (!this.flight.isOver) return;
    if (this.phase === 'title') this.flight = this.demonstration();
    else [this.phase, this.stepsOver] = ['over', this.stepsOver + 1];
  }

  private demonstration(): Flight {
    return new Flight(this.dice, () => {});
  }
}
