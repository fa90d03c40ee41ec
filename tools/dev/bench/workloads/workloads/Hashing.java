package workloads;

/** Mixing in all 64 bits: a random generator, a finaliser and FNV-1a. */
public final class Hashing extends Workload {
    private final long[] table = new long[1024];
    private final byte[] key = new byte[24];
    private long state = 0x9E3779B97F4A7C15L;

    private long next() {
        state ^= state >>> 12;
        state ^= state << 25;
        state ^= state >>> 27;
        return state * 0x2545F4914F6CDD1DL;
    }

    private static long mix(long z) {
        z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }

    private static long rotate(long value, int by) {
        return value << by | value >>> (64 - by);
    }

    int round(int index) {
        long sum = index;
        for (int i = 0; i < 20000; i++) {
            long value = next();
            int slot = (int) (value >>> 54);
            table[slot] += mix(value ^ table[slot]);
            sum = rotate(sum, i & 31) + table[slot];
            key[i % key.length] = (byte) sum;
            if ((i & 15) == 0) {
                long hash = 0xCBF29CE484222325L;
                for (int k = 0; k < key.length; k++) hash = (hash ^ (key[k] & 0xff)) * 0x100000001B3L;
                sum ^= hash;
            }
        }
        return (int) (sum ^ sum >>> 32);
    }
}
