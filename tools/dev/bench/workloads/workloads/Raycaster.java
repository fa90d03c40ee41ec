package workloads;

/** Draws textured walls into an int[], with fixed-point steps through a map. */
public final class Raycaster extends Workload {
    private static final int WIDTH = 176, HEIGHT = 208, ONE = 1 << 16;

    private static byte[] map = new byte[32 * 32];
    private static int[][] textures = new int[4][32 * 32];
    private static int[] screen = new int[WIDTH * HEIGHT];

    public Raycaster() {
        for (int i = 0; i < map.length; i++) {
            boolean edge = i % 32 % 31 == 0 || i / 32 % 31 == 0;
            map[i] = (byte) (edge || (random(9) == 0 && i / 32 != 16) ? 1 + random(4) : 0);
            for (int t = 0; t < 4; t++) textures[t][i] = random(1 << 24);
        }
    }

    private static int multiply(int a, int b) {
        return (int) ((long) a * b >> 16);
    }

    private static int inverse(int a) {
        return (int) (((long) ONE << 16) / Math.max(Math.abs(a), 256));
    }

    private static int shade(int colour, int light) {
        return (colour & 0xff00ff) * light >> 8 & 0xff00ff | (colour & 0xff00) * light >> 8 & 0xff00;
    }

    private static void column(int x, int px, int py, int dx, int dy) {
        int cx = px >> 16, cy = py >> 16, stepX = inverse(dx), stepY = inverse(dy), distance = 0;
        int nextX = multiply(dx < 0 ? px & 0xffff : ONE - (px & 0xffff), stepX);
        int nextY = multiply(dy < 0 ? py & 0xffff : ONE - (py & 0xffff), stepY);
        while (map[cy * 32 + cx] == 0) {
            distance = Math.min(nextX, nextY);
            if (nextX < nextY) {
                nextX += stepX;
                cx += dx < 0 ? -1 : 1;
            } else {
                nextY += stepY;
                cy += dy < 0 ? -1 : 1;
            }
        }
        int height = Math.min(HEIGHT, Math.max(2, HEIGHT * ONE / Math.max(distance, 1)));
        int[] texture = textures[map[cy * 32 + cx] - 1];
        int u = px + py + multiply(dx + dy, distance) >> 11 & 31, light = 40 + height, top = (HEIGHT - height) / 2;
        for (int y = 0, v = 0, step = 32 * ONE / height; y < HEIGHT; y++) {
            if (y < top || y >= top + height) {
                screen[y * WIDTH + x] = y < top ? 0x203040 : y * 0x010101;
            } else {
                screen[y * WIDTH + x] = shade(texture[(v >> 16) * 32 + u], light);
                v += step;
            }
        }
    }

    int round(int index) {
        int px = 2 * ONE + index * 1500 % (27 * ONE), sum = 0;
        for (int x = 0; x < WIDTH; x++) column(x, px, 16 * ONE + ONE / 2, ONE, (x - WIDTH / 2 + index % 50) * 700);
        for (int i = 0; i < screen.length; i += 97) sum += screen[i];
        return sum;
    }
}
