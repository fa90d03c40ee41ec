import type { Dice } from './scene';

const SIZE = 40;
const CELLS = SIZE * SIZE;
const STEPS = Int32Array.of(-1, 1, -SIZE, SIZE);

function guess(from: number, to: number): number {
  return Math.abs((from % SIZE) - (to % SIZE)) + Math.abs(((from / SIZE) | 0) - ((to / SIZE) | 0));
}

export class PathFinder {
  private readonly wall = new Uint8Array(CELLS);
  private readonly cost = new Int16Array(CELLS);
  private readonly heap = new Int32Array(CELLS * STEPS.length);
  private heapSize = 0;

  constructor(private readonly dice: Dice) {
    for (let cell = 0; cell < CELLS; cell++) {
      const [x, y] = [cell % SIZE, (cell / SIZE) | 0];
      this.wall[cell] = Number(x === 0 || y === 0 || x === SIZE - 1 || y === SIZE - 1 || dice.roll(4) === 0);
    }
  }

  freeCell(): number {
    let cell = this.dice.roll(CELLS);
    while (this.wall[cell]) cell = this.dice.roll(CELLS);
    return cell;
  }

  distance(start: number, goal: number): number {
    for (let cell = 0; cell < CELLS; cell++) this.cost[cell] = 0x7fff;
    this.cost[start] = 0;
    this.heapSize = 0;
    this.push(start);
    while (this.heapSize > 0) {
      const cell = this.pop() & 0xffff;
      if (cell === goal) return this.cost[cell];
      for (let i = 0; i < STEPS.length; i++) {
        const next = cell + STEPS[i];
        if (!this.wall[next] && this.cost[cell] + 1 < this.cost[next]) {
          this.cost[next] = this.cost[cell] + 1;
          this.push(((this.cost[next] + guess(next, goal)) << 16) | next);
        }
      }
    }
    return -1;
  }

  private push(entry: number): void {
    let hole = this.heapSize++;
    while (hole > 0 && this.heap[(hole - 1) >> 1] > entry) {
      this.heap[hole] = this.heap[(hole - 1) >> 1];
      hole = (hole - 1) >> 1;
    }
    this.heap[hole] = entry;
  }

  private pop(): number {
    const top = this.heap[0];
    const last = this.heap[--this.heapSize];
    let hole = 0;
    for (let child = 1; child < this.heapSize; child = hole * 2 + 1) {
      if (child + 1 < this.heapSize && this.heap[child + 1] < this.heap[child]) child++;
      if (this.heap[child] >= last) break;
      this.heap[hole] = this.heap[child];
      hole = child;
    }
    this.heap[hole] = last;
    return top;
  }
}
