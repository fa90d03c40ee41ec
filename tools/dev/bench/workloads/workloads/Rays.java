package workloads;

/** A ray tracer: float maths in small short-lived objects. */
public final class Rays extends Workload {
    private static final class Vec {
        final float x, y, z;

        Vec(float x, float y, float z) {
            this.x = x;
            this.y = y;
            this.z = z;
        }

        Vec plus(Vec v) { return new Vec(x + v.x, y + v.y, z + v.z); }
        Vec minus(Vec v) { return new Vec(x - v.x, y - v.y, z - v.z); }
        Vec times(float k) { return new Vec(x * k, y * k, z * k); }
        float dot(Vec v) { return x * v.x + y * v.y + z * v.z; }
        Vec unit() { return times(1f / (float) Math.sqrt(dot(this))); }
    }

    private static final class Sphere {
        Vec centre;
        float radius;

        float hit(Vec origin, Vec direction) {
            Vec offset = centre.minus(origin);
            float along = offset.dot(direction);
            float squared = radius * radius - offset.dot(offset) + along * along;
            return squared < 0 ? -1 : along - (float) Math.sqrt(squared);
        }
    }

    private final Sphere[] spheres = new Sphere[7];
    private final Vec light = new Vec(1, 2, -1).unit();

    public Rays() {
        for (int i = 0; i < spheres.length; i++) {
            spheres[i] = new Sphere();
            spheres[i].centre = new Vec(random(9) - 4, random(9) - 4, 7 + random(4));
            spheres[i].radius = 1 + random(10) / 10f;
        }
    }

    private float trace(Vec origin, Vec direction, int bounces) {
        Sphere nearest = null;
        float distance = 1e9f;
        for (int i = 0; i < spheres.length; i++) {
            float t = spheres[i].hit(origin, direction);
            if (t > 0.01f && t < distance) {
                distance = t;
                nearest = spheres[i];
            }
        }
        if (nearest == null) return 0.2f + direction.y * 0.1f;
        Vec point = origin.plus(direction.times(distance));
        Vec normal = point.minus(nearest.centre).unit();
        float shade = Math.abs(normal.dot(light));
        if (bounces == 0) return shade;
        return shade * 0.6f + 0.4f * trace(point, direction.minus(normal.times(2 * normal.dot(direction))), bounces - 1);
    }

    int round(int index) {
        Vec eye = new Vec(index % 7 * 0.1f, 0, 0);
        int sum = 0;
        for (int y = -40; y < 40; y++) {
            for (int x = -40; x < 40; x++) sum += (int) (255 * trace(eye, new Vec(x, y, 70).unit(), 2));
        }
        return sum;
    }
}
