package game;

import javax.microedition.lcdui.Command;
import javax.microedition.lcdui.CommandListener;
import javax.microedition.lcdui.Display;
import javax.microedition.lcdui.Displayable;
import javax.microedition.midlet.MIDlet;

public class LightsOut extends MIDlet implements CommandListener {
    private final Command again = new Command("Again", Command.SCREEN, 1);
    private final Command exit = new Command("Exit", Command.EXIT, 2);
    private final Board board = new Board();

    protected void startApp() {
        board.addCommand(again);
        board.addCommand(exit);
        board.setCommandListener(this);
        Display.getDisplay(this).setCurrent(board);
    }

    protected void pauseApp() {}

    protected void destroyApp(boolean unconditional) {}

    public void commandAction(Command command, Displayable screen) {
        if (command == again) {
            board.reset();
        } else {
            notifyDestroyed();
        }
    }
}
