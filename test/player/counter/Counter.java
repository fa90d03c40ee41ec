import javax.microedition.lcdui.*;
import javax.microedition.midlet.MIDlet;
import javax.microedition.rms.*;

/** Counts presses of 1 in a record store, and presses of 2 in a field. */
public class Counter extends MIDlet {
    static int lives = 3;
    Board board;

    class Board extends Canvas {
        int[] scores = { 0, 70 };
        String name = "Ann";
        long best = 5000000000L;
        boolean sound = true;
        byte[] count = { 0 };
        RecordStore store;

        protected void paint(Graphics g) {
            g.setColor(0xffffff);
            g.fillRect(0, 0, getWidth(), getHeight());
            g.setColor(0);
            g.drawString("count " + count[0], 4, 4, 0);
            g.drawString("score " + scores[0], 4, 30, 0);
            g.drawString("lives " + lives, 4, 56, 0);
        }

        protected void keyPressed(int code) {
            if (code == KEY_NUM1) {
                count[0]++;
                try {
                    store.setRecord(1, count, 0, 1);
                } catch (RecordStoreException e) {
                    throw new RuntimeException(e.toString());
                }
            }
            if (code == KEY_NUM2) scores[0] += 10;
            repaint();
        }
    }

    protected void startApp() {
        board = new Board();
        try {
            board.store = RecordStore.openRecordStore("count", true);
            if (board.store.getNumRecords() == 0) board.store.addRecord(board.count, 0, 1);
            board.count = board.store.getRecord(1);
        } catch (RecordStoreException e) {
            throw new RuntimeException(e.toString());
        }
        Display.getDisplay(this).setCurrent(board);
    }

    protected void pauseApp() {}

    protected void destroyApp(boolean unconditional) {}
}
