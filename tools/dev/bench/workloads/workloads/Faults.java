package workloads;

/** Exceptions as control flow: a record reader that gives up on bad records, and a map read past its edges. */
public final class Faults extends Workload {
    static final class BadRecord extends Exception {
        final int position;

        BadRecord(int position) {
            this.position = position;
        }
    }

    private final byte[] data = new byte[8000];
    private final byte[][] map = new byte[40][40];
    private int position;
    private int closed;

    public Faults() {
        for (int i = 0; i < data.length; i++) data[i] = (byte) random(128);
        for (int i = 0; i < 1600; i++) map[i / 40][i % 40] = (byte) random(4);
    }

    private int field() throws BadRecord {
        int value = data[position++];
        if (value == 0) throw new BadRecord(position);
        return value;
    }

    private int record() throws BadRecord {
        try {
            int sum = 0;
            for (int count = field() & 15; count > 0; count--) sum = sum * 7 + field();
            return sum;
        } finally {
            closed++;
        }
    }

    private int tile(int x, int y) {
        try {
            return map[y][x];
        } catch (ArrayIndexOutOfBoundsException e) {
            return 9;
        }
    }

    int round(int index) {
        int sum = 0;
        for (position = index & 7; position < data.length - 20;) {
            try {
                sum += record();
            } catch (BadRecord e) {
                sum ^= e.position;
            }
        }
        for (int y = 0; y < 40; y++) {
            for (int x = 0; x < 40; x++) sum += tile(x + 1, y) * tile(x, y);
        }
        return sum + closed;
    }
}
