package workloads;

/** A hash of 64-bit words: additions, rotations and a table-driven checksum, with its state in arrays and fields. */
public final class Sponge extends Workload {
    private final long[] state = new long[16];
    private final long[] table = new long[256];
    private final byte[] data = new byte[4096];
    private long checksum = -1;

    public Sponge() {
        for (int i = 0; i < data.length; i++) data[i] = (byte) random(256);
        for (int i = 0; i < 256; i++) {
            long entry = i;
            for (int bit = 0; bit < 8; bit++) entry = (entry & 1) != 0 ? entry >>> 1 ^ 0xC96C5795D7870F42L : entry >>> 1;
            table[i] = entry;
        }
    }

    private static long turn(long value, int by) {
        return value >>> by | value << (64 - by);
    }

    private long word(int at) {
        long value = 0;
        for (int i = 7; i >= 0; i--) value = value << 8 | data[at + i] & 0xffL;
        return value;
    }

    private void stir(int a, int b, int c, int d, long x) {
        long[] v = state;
        v[a] += v[b] + x;
        v[d] = turn(v[d] ^ v[a], 32);
        v[c] += v[d];
        v[b] = turn(v[b] ^ v[c], 24);
        v[a] += v[b] * 0x9FB21C651E98DF25L;
        v[d] = turn(v[d] ^ v[a], 16);
        v[c] += v[d];
        v[b] = turn(v[b] ^ v[c], 63);
    }

    int round(int index) {
        state[0] ^= index;
        for (int at = 0; at < data.length; at += 8) {
            long x = word(at);
            for (int i = 0; i < 4; i++) stir(i, 4 + i, 8 + i, 12 + i, x);
            for (int i = 0; i < 4; i++) stir(i, 4 + (i + 1 & 3), 8 + (i + 2 & 3), 12 + (i + 3 & 3), checksum);
            for (int i = 0; i < 8; i++) checksum = table[(int) (checksum ^ data[at + i]) & 255] ^ checksum >>> 8;
        }
        return (int) (state[5] % 1000000007L) + (int) (checksum >> 32);
    }
}
