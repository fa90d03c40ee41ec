package workloads;

/** Backtracking: it fills a Latin square with distinct diagonals, testing each value by short loops over an int[][]. */
public final class Latin extends Workload {
    private static final int SIDE = 7;

    private int[][] cells;
    private int steps;

    private boolean fits(int row, int column, int value) {
        for (int i = 0; i < SIDE; i++) {
            if (cells[row][i] == value || cells[i][column] == value) return false;
        }
        for (int y = Math.max(row - 1, 0); y <= row; y++) {
            for (int x = Math.max(column - 1, 0); x < Math.min(column + 2, SIDE); x++) {
                if (cells[y][x] == value) return false;
            }
        }
        return true;
    }

    private boolean fill(int first) {
        for (int row = 0; row < SIDE; row++) {
            for (int column = 0; column < SIDE; column++) {
                if (cells[row][column] != 0) continue;
                for (int i = 0; i < SIDE; i++) {
                    int value = (first + i) % SIDE + 1;
                    if (!fits(row, column, value)) continue;
                    cells[row][column] = value;
                    if (++steps > 3000 || fill(first + 3)) return true;
                    cells[row][column] = 0;
                }
                return false;
            }
        }
        return true;
    }

    int round(int index) {
        cells = new int[SIDE][SIDE];
        steps = 0;
        for (int i = 0; i < 5; i++) {
            int row = random(SIDE), column = random(SIDE), value = random(SIDE) + 1;
            if (fits(row, column, value)) cells[row][column] = value;
        }
        return (fill(index) ? steps : -steps) + cells[3][3];
    }
}
