package workloads;

/** Turns, lights and projects a hilly mesh, with a new vector of floats for each step. */
public final class Mesh extends Workload {
    private static final int SIDE = 20;

    private static final class Vec {
        final float x, y, z;

        Vec(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        Vec minus(Vec other) { return new Vec(x - other.x, y - other.y, z - other.z); }
        Vec times(float factor) { return new Vec(x * factor, y * factor, z * factor); }
        float dot(Vec other) { return x * other.x + y * other.y + z * other.z; }
        Vec unit() { return times(1 / (float) Math.sqrt(dot(this))); }

        Vec cross(Vec other) {
            return new Vec(y * other.z - z * other.y, z * other.x - x * other.z, x * other.y - y * other.x);
        }
    }

    private final Vec[] points = new Vec[SIDE * SIDE];
    private final Vec sun = new Vec(1, 3, -2).unit();

    public Mesh() {
        for (int i = 0; i < points.length; i++) {
            points[i] = new Vec(i % SIDE, random(300) / 100f, i / SIDE);
        }
    }

    private int face(Vec a, Vec b, Vec c, Vec eye, Vec right, Vec up, Vec ahead) {
        Vec normal = b.minus(a).cross(c.minus(a)).unit();
        Vec ray = a.minus(eye);
        float depth = ray.dot(ahead);
        if (depth < 1 || normal.dot(ray) > 0) return 0;
        int shade = (int) (255 * Math.max(0.1f, normal.dot(sun)));
        return shade + (int) (120 * ray.dot(right) / depth) * 7 + (int) (120 * ray.dot(up) / depth);
    }

    int round(int index) {
        Vec eye = new Vec(index % 40 - 10, 6 + index % 7, -5);
        Vec ahead = new Vec(SIDE / 2, 0, SIDE / 2).minus(eye).unit();
        Vec right = new Vec(0, 1, 0).cross(ahead).unit();
        Vec up = ahead.cross(right);
        int sum = 0;
        for (int i = 0; i < points.length - SIDE; i++) {
            if (i % SIDE == SIDE - 1) continue;
            sum += face(points[i], points[i + SIDE], points[i + 1], eye, right, up, ahead);
            sum += face(points[i + 1], points[i + SIDE], points[i + SIDE + 1], eye, right, up, ahead);
        }
        return sum;
    }
}
