package workloads;

/** Birds that steer by their neighbours, with immutable vectors of floats. */
public final class Flock extends Workload {
    private static final class Pair {
        final float x, y;

        Pair(float x, float y) {
            this.x = x;
            this.y = y;
        }

        Pair add(Pair other) { return new Pair(x + other.x, y + other.y); }
        Pair subtract(Pair other) { return new Pair(x - other.x, y - other.y); }
        Pair scale(float factor) { return new Pair(x * factor, y * factor); }
        float squared() { return x * x + y * y; }

        Pair limit(float most) {
            float squared = squared();
            return squared <= most * most ? this : scale(most / (float) Math.sqrt(squared));
        }
    }

    private static final class Bird {
        Pair position, velocity;
    }

    private final Bird[] birds = new Bird[60];

    public Flock() {
        for (int i = 0; i < birds.length; i++) {
            birds[i] = new Bird();
            birds[i].position = new Pair(random(240), random(320));
            birds[i].velocity = new Pair(random(5) - 2, random(5) - 2);
        }
    }

    private Pair steer(Bird bird) {
        Pair force = new Pair(120, 160).subtract(bird.position).scale(0.001f);
        for (int i = 0; i < birds.length; i++) {
            Pair offset = birds[i].position.subtract(bird.position);
            float squared = offset.squared();
            if (birds[i] == bird || squared > 3600) continue;
            force = force.add(birds[i].velocity.subtract(bird.velocity).scale(0.01f));
            force = force.add(offset.scale(squared < 400 ? -2 / (squared + 1) : 0.001f));
        }
        return force.limit(0.5f);
    }

    int round(int index) {
        int sum = 0;
        for (int i = 0; i < birds.length; i++) {
            Bird bird = birds[i];
            bird.velocity = bird.velocity.add(steer(bird)).limit(4);
            bird.position = bird.position.add(bird.velocity);
            sum += (int) bird.position.x ^ (int) bird.position.y;
        }
        return sum;
    }
}
