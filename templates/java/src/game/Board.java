package game;

import javax.microedition.lcdui.Canvas;
import javax.microedition.lcdui.Graphics;

/** Fire switches a lamp and its four neighbours. Put them all out. */
class Board extends Canvas {
    private static final int SIZE = 5;

    private boolean[][] lit;
    private int column;
    private int row;
    private int moves;

    Board() {
        reset();
    }

    void reset() {
        lit = new boolean[SIZE][SIZE];
        column = row = SIZE / 2;
        moves = 0;
        press(column, row);
        press(column + 1, row + 1);
        repaint();
    }

    private void press(int x, int y) {
        toggle(x, y);
        toggle(x - 1, y);
        toggle(x + 1, y);
        toggle(x, y - 1);
        toggle(x, y + 1);
    }

    private void toggle(int x, int y) {
        if (x >= 0 && x < SIZE && y >= 0 && y < SIZE) {
            lit[y][x] = !lit[y][x];
        }
    }

    private boolean isSolved() {
        for (boolean[] lamps : lit) {
            for (boolean lamp : lamps) {
                if (lamp) {
                    return false;
                }
            }
        }
        return true;
    }

    protected void keyPressed(int keyCode) {
        switch (getGameAction(keyCode)) {
            case LEFT:
                column = Math.max(column - 1, 0);
                break;
            case RIGHT:
                column = Math.min(column + 1, SIZE - 1);
                break;
            case UP:
                row = Math.max(row - 1, 0);
                break;
            case DOWN:
                row = Math.min(row + 1, SIZE - 1);
                break;
            case FIRE:
                press(column, row);
                moves++;
                break;
        }
        repaint();
    }

    protected void paint(Graphics g) {
        int top = g.getFont().getHeight() + 4;
        int cell = Math.min(getWidth(), getHeight() - top) / SIZE;
        int left = (getWidth() - cell * SIZE) / 2;
        g.setColor(0x14213d);
        g.fillRect(0, 0, getWidth(), getHeight());
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                g.setColor(lit[y][x] ? 0xfca311 : 0x2b3a5e);
                g.fillRoundRect(left + x * cell + 2, top + y * cell + 2, cell - 4, cell - 4, 6, 6);
            }
        }
        g.setColor(0xffffff);
        g.drawRoundRect(left + column * cell, top + row * cell, cell - 1, cell - 1, 8, 8);
        String status = isSolved() ? "Solved in " + moves : "Moves: " + moves;
        g.drawString(status, getWidth() / 2, 2, Graphics.TOP | Graphics.HCENTER);
    }
}
