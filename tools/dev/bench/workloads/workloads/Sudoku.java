package workloads;

/** Fills a grid by backtracking, and then measures its regions by a recursive flood. */
public final class Sudoku extends Workload {
    private int[][] grid;
    private boolean[][] seen;
    private int steps;

    private boolean allows(int row, int column, int digit) {
        for (int i = 0; i < 9; i++) {
            if (grid[row][i] == digit || grid[i][column] == digit) return false;
        }
        int top = row - row % 3, left = column - column % 3;
        for (int r = top; r < top + 3; r++) {
            for (int c = left; c < left + 3; c++) {
                if (grid[r][c] == digit) return false;
            }
        }
        return true;
    }

    private boolean solve(int cell) {
        if (cell == 81) return true;
        int row = cell / 9, column = cell % 9;
        if (grid[row][column] != 0) return solve(cell + 1);
        for (int digit = 1; digit <= 9 && steps < 5000; digit++) {
            if (!allows(row, column, digit)) continue;
            steps++;
            grid[row][column] = digit;
            if (solve(cell + 1)) return true;
        }
        grid[row][column] = 0;
        return false;
    }

    private int flood(int row, int column) {
        if (row < 0 || column < 0 || row > 8 || column > 8 || seen[row][column] || grid[row][column] > 6) return 0;
        seen[row][column] = true;
        return 1 + flood(row - 1, column) + flood(row + 1, column) + flood(row, column - 1) + flood(row, column + 1);
    }

    int round(int index) {
        grid = new int[9][9];
        seen = new boolean[9][9];
        for (int i = 0; i < 20; i++) {
            int row = random(9), column = random(9), digit = 1 + random(9);
            if (allows(row, column, digit)) grid[row][column] = digit;
        }
        steps = 0;
        solve(0);
        return steps + flood(4, 4);
    }
}
