package workloads;

import javax.microedition.midlet.MIDlet;

/** Runs the workload that the JAD names. */
public final class Launcher extends MIDlet implements Runnable {
    protected void startApp() {
        new Thread(this).start();
    }

    protected void pauseApp() {
    }

    protected void destroyApp(boolean unconditional) {
    }

    public void run() {
        try {
            Workload.main(new String[] {getAppProperty("Workload"), getAppProperty("Rounds")});
        } catch (Exception e) {
            e.printStackTrace();
        }
        notifyDestroyed();
    }
}
