package workloads;

/** A cloth: float arithmetic on the fields of long-lived objects. */
public final class Springs extends Workload {
    static final class Knot {
        float x, y, lastX, lastY;
    }

    static final class Spring {
        Knot from, to;
        float length;

        void relax() {
            float dx = to.x - from.x, dy = to.y - from.y;
            float pull = length * length / (dx * dx + dy * dy + length * length) - 0.5f;
            from.x -= dx * pull;
            from.y -= dy * pull;
            to.x += dx * pull;
            to.y += dy * pull;
        }
    }

    private final Knot[] knots = new Knot[400];
    private final Spring[] springs = new Spring[760];

    public Springs() {
        int count = 0;
        for (int i = 0; i < knots.length; i++) {
            Knot knot = knots[i] = new Knot();
            knot.x = knot.lastX = i % 20 * 5;
            knot.y = knot.lastY = i / 20 * 5;
            if (i % 20 > 0) springs[count++] = join(knots[i - 1], knot);
            if (i >= 20) springs[count++] = join(knots[i - 20], knot);
        }
    }

    private static Spring join(Knot from, Knot to) {
        Spring spring = new Spring();
        spring.from = from;
        spring.to = to;
        spring.length = 5;
        return spring;
    }

    int round(int index) {
        float wind = (index % 50 - 25) * 0.002f;
        for (int i = 0; i < knots.length; i++) {
            Knot knot = knots[i];
            float x = knot.x, y = knot.y;
            knot.x += (x - knot.lastX) * 0.98f + wind;
            knot.y += (y - knot.lastY) * 0.98f + 0.03f;
            knot.lastX = x;
            knot.lastY = y;
            if (i < 20) {
                knot.x = i * 5;
                knot.y = 0;
            }
        }
        for (int i = 0; i < springs.length; i++) springs[i].relax();
        return (int) (knots[399].x * 16) + (int) knots[210].y;
    }
}
