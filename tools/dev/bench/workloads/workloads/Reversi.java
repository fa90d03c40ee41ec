package workloads;

/** A game's search: recursion with short loops over an int[][]. */
public final class Reversi extends Workload {
    private static final int[] DX = {-1, 0, 1, -1, 1, -1, 0, 1};
    private static final int[] DY = {-1, -1, -1, 0, 0, 1, 1, 1};

    private final int[][] board = new int[8][8];
    private final int[][] flipped = new int[8][32];

    private static boolean inside(int x, int y) {
        return x >= 0 && x < 8 && y >= 0 && y < 8;
    }

    private int play(int x, int y, int side, int[] undo) {
        int count = 0;
        for (int d = 0; d < 8; d++) {
            int run = 0, cx = x + DX[d], cy = y + DY[d];
            for (; inside(cx, cy) && board[cy][cx] == -side; cx += DX[d], cy += DY[d]) run++;
            if (run == 0 || !inside(cx, cy) || board[cy][cx] != side) continue;
            while (run-- > 0) {
                cx -= DX[d];
                cy -= DY[d];
                board[cy][cx] = side;
                undo[count++] = cy * 8 + cx;
            }
        }
        return count;
    }

    private int score() {
        int sum = 0;
        for (int y = 0; y < 8; y++) {
            for (int x = 0; x < 8; x++) sum += board[y][x] * (x % 7 == 0 || y % 7 == 0 ? 3 : 1);
        }
        return sum;
    }

    private int search(int side, int depth, int alpha, int beta) {
        if (depth == 0) return side * score();
        int[] undo = flipped[depth];
        for (int y = 0; y < 8; y++) {
            for (int x = 0; x < 8; x++) {
                int count = board[y][x] == 0 ? play(x, y, side, undo) : 0;
                if (count == 0) continue;
                board[y][x] = side;
                alpha = Math.max(alpha, -search(-side, depth - 1, -beta, -alpha));
                board[y][x] = 0;
                while (count-- > 0) board[undo[count] >> 3][undo[count] & 7] = -side;
                if (alpha >= beta) return alpha;
            }
        }
        return alpha;
    }

    int round(int index) {
        for (int y = 2; y < 6; y++) {
            for (int x = 2; x < 6; x++) board[y][x] = random(2) * 2 - 1;
        }
        return search(1, 4, -1000, 1000);
    }
}
