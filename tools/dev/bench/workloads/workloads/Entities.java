package workloads;

import java.util.Vector;

/** A game's world: virtual calls over a Vector of many classes. */
public final class Entities extends Workload {
    abstract static class Entity {
        int x, y, health = 50, age;

        abstract void update(Entities world);

        int radius() { return 4; }

        boolean isAlive() { return health > 0; }

        void move(int dx, int dy) {
            x = (x + dx) & 255;
            y = (y + dy) & 255;
            age++;
        }

        boolean touches(Entity other) {
            int reach = radius() + other.radius();
            return Math.abs(x - other.x) < reach && Math.abs(y - other.y) < reach;
        }
    }

    static final class Walker extends Entity {
        void update(Entities world) { move((age & 32) == 0 ? 1 : -1, 0); }
    }

    static final class Faller extends Entity {
        int speed;
        void update(Entities world) { move(0, speed = (speed + 1) & 7); }
    }

    static final class Chaser extends Entity {
        void update(Entities world) { move(world.hero.x > x ? 1 : -1, world.hero.y > y ? 1 : -1); }
        int radius() { return 6; }
    }

    static final class Shot extends Entity {
        void update(Entities world) { move(3, 1); health--; }
        int radius() { return 1; }
    }

    static final class Coin extends Entity {
        void update(Entities world) { age++; }
        boolean isAlive() { return age < 400; }
    }

    static final class Wanderer extends Entity {
        void update(Entities world) { move(world.random(3) - 1, world.random(3) - 1); }
    }

    static final class Orbiter extends Entity {
        int dx = 64, dy;
        void update(Entities world) { dx -= dy >> 3; dy += dx >> 3; move(dx >> 5, dy >> 5); }
    }

    static final class Boss extends Entity {
        void update(Entities world) { move(age & 1, 1); if (health < 50) health++; }
        int radius() { return 12; }
    }

    private final Vector entities = new Vector();
    final Entity hero = new Wanderer();

    private Entity spawn() {
        Entity entity;
        switch (random(8)) {
            case 0: entity = new Walker(); break;
            case 1: entity = new Faller(); break;
            case 2: entity = new Chaser(); break;
            case 3: entity = new Shot(); break;
            case 4: entity = new Coin(); break;
            case 5: entity = new Wanderer(); break;
            case 6: entity = new Orbiter(); break;
            default: entity = new Boss();
        }
        entity.move(random(256), random(256));
        return entity;
    }

    int round(int index) {
        while (entities.size() < 300) entities.addElement(spawn());
        hero.update(this);
        int sum = 0;
        for (int i = entities.size() - 1; i >= 0; i--) {
            Entity entity = (Entity) entities.elementAt(i);
            entity.update(this);
            if (entity.touches(hero)) entity.health -= 2;
            if (!entity.isAlive()) entities.removeElementAt(i);
            sum += entity.x ^ entity.y;
        }
        return sum;
    }
}
