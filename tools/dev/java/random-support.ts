/** The classes that all random programs share: a hierarchy for virtual calls, a value class, and a worker thread. */
export const SUPPORT_CLASSES = `
interface Sized { int size(int scale); }
abstract class Shape implements Sized {
  int width = 3; long tag; Shape next;
  public int size(int scale) { return width * scale; }
  abstract long grow(long by);
  final boolean holds(int x) { return x >= 0 && x < width; }
  static Shape of(int kind) {
    switch (kind & 7) {
      case 0: case 1: return new Square();
      case 2: case 3: return new Ring();
      case 4: return new Chain();
      case 5: return new Fragile();
      case 6: return new Shape() { long grow(long by) { Thread.yield(); return by ^ tag; } };
      default: return (kind & 8) == 0 ? null : new Square();
    }
  }
}
class Square extends Shape { long grow(long by) { width += (int) by & 3; return tag += by; } }
final class Ring extends Square {
  public int size(int scale) { int sum = 0; for (int i = 0; i < (scale & 3); i++) sum += super.size(i); return sum; }
  synchronized long grow(long by) { return super.grow(by >> 1) * 3; }
}
final class Chain extends Shape {
  long grow(long by) { if (next == null) next = of((int) by); return tag++ + next.size(2); }
}
final class Fragile extends Shape {
  public int size(int scale) { try { return 100 / (scale & 3); } catch (ArithmeticException e) { return width++; } }
  long grow(long by) { if ((by & 3) == 0) throw new Refusal((int) by); return -by; }
}
final class Refusal extends IllegalStateException { final int code; Refusal(int code) { this.code = code; } }
final class Pair {
  int whole; float part; long wide; Pair inner;
  Pair(int whole, float part) { this.whole = whole; this.part = part; wide = whole * 5L; }
  Pair plus(Pair other) { return new Pair(whole + other.whole, part + other.part); }
  Pair clamp(int most) { return whole > most ? new Pair(most, part) : this; }
  Pair wrap() { Pair outer = new Pair(1, part); outer.inner = this; return outer; }
  int bump(int by) { wide += by; return whole += by; }
}
/** The order in which workers run changes nothing that they give. */
final class Worker extends Thread {
  static long total; static int finished;
  static final Object LOCK = new Object();
  final int seed;
  Worker(int seed) { this.seed = seed; }
  static synchronized void add(long value) { long old = total; if ((value & 15) == 0) Thread.yield(); total = old + value; }
  public void run() {
    Pair sum = new Pair(seed, 0f);
    for (int i = 0; i < 60; i++) {
      try { sum = sum.plus(new Pair(Shape.of(i + seed).size(i), 1f)); } catch (NullPointerException e) { sum.bump(i); }
      add(sum.wide);
    }
    synchronized (LOCK) { finished++; LOCK.notifyAll(); }
  }
  static long race(int seed) {
    total = finished = 0;
    for (int i = 0; i < 3; i++) new Worker(seed + i).start();
    synchronized (LOCK) { while (finished < 3) try { LOCK.wait(); } catch (InterruptedException e) { return -1; } }
    return total;
  }
}
`;
