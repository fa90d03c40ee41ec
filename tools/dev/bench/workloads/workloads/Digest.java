package workloads;

/** The compression function of SHA-512, with other constants, and a CRC of 64 bits. */
public final class Digest extends Workload {
    private final long[] constants = new long[80];
    private final long[] schedule = new long[80];
    private final long[] state = new long[8];
    private final long[] crcTable = new long[256];

    public Digest() {
        long value = 1;
        for (int i = 0; i < 80; i++) constants[i] = value = value * 6364136223846793005L + 1442695040888963407L;
        for (int i = 0; i < 256; i++) {
            value = i;
            for (int k = 0; k < 8; k++) value = (value & 1) != 0 ? value >>> 1 ^ 0xC96C5795D7870F42L : value >>> 1;
            crcTable[i] = value;
        }
    }

    private static long right(long value, int by) {
        return value >>> by | value << 64 - by;
    }

    private void compress() {
        long[] w = schedule;
        for (int t = 16; t < 80; t++) {
            long p = w[t - 15], q = w[t - 2];
            w[t] = w[t - 16] + (right(p, 1) ^ right(p, 8) ^ p >>> 7) + w[t - 7] + (right(q, 19) ^ right(q, 61) ^ q >>> 6);
        }
        long a = state[0], b = state[1], c = state[2], d = state[3], e = state[4], f = state[5], g = state[6], h = state[7];
        for (int t = 0; t < 80; t++) {
            long first = h + (right(e, 14) ^ right(e, 18) ^ right(e, 41)) + (e & f ^ ~e & g) + constants[t] + w[t];
            long second = (right(a, 28) ^ right(a, 34) ^ right(a, 39)) + (a & b ^ a & c ^ b & c);
            h = g; g = f; f = e; e = d + first;
            d = c; c = b; b = a; a = first + second;
        }
        state[0] += a; state[1] += b; state[2] += c; state[3] += d;
        state[4] += e; state[5] += f; state[6] += g; state[7] += h;
    }

    int round(int index) {
        long crc = ~(long) index;
        for (int block = 0; block < 50; block++) {
            for (int i = 0; i < 16; i++) {
                for (int k = 0; k < 64; k += 8) crc = crcTable[(int) (crc ^ state[i & 7] >> k) & 0xff] ^ crc >>> 8;
                schedule[i] = crc;
            }
            compress();
        }
        return (int) (state[0] >> 16);
    }
}
