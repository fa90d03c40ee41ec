package workloads;

/** Packs and unpacks an image with LZW codes of growing width, as GIF does. */
public final class Lzw extends Workload {
    private final byte[] image = new byte[20000];
    private final byte[] packed = new byte[30000];
    private final short[] children = new short[4096 * 16];
    private final short[] prefix = new short[4096];
    private final byte[] suffix = new byte[4096];
    private final byte[] pending = new byte[4096];
    private int bit;

    public Lzw() {
        for (int i = 1; i < image.length; i++) image[i] = random(6) == 0 ? (byte) random(16) : image[i - 1];
    }

    private static int width(int codes) {
        int bits = 5;
        while (1 << bits < codes) bits++;
        return bits;
    }

    private void put(int code, int bits) {
        for (int i = 0; i < bits; i++, bit++) {
            if ((bit & 7) == 0) packed[bit >> 3] = 0;
            packed[bit >> 3] |= (code >> i & 1) << (bit & 7);
        }
    }

    private int get(int bits) {
        int at = bit >> 3;
        int window = packed[at] & 0xff | (packed[at + 1] & 0xff) << 8 | (packed[at + 2] & 0xff) << 16;
        int code = window >> (bit & 7) & (1 << bits) - 1;
        bit += bits;
        return code;
    }

    private int pack() {
        for (int i = 0; i < children.length; i++) children[i] = 0;
        int codes = 16, count = 0, current = image[0];
        for (int i = 1; i < image.length; i++) {
            int child = children[current * 16 + image[i]];
            if (child == 0) {
                put(current, width(codes));
                count++;
                if (codes < 4096) children[current * 16 + image[i]] = (short) codes++;
                child = image[i];
            }
            current = child;
        }
        return count;
    }

    private int unpack(int count) {
        int codes = 16, sum = 0, previous = -1, first = 0;
        for (int n = 0; n < count; n++) {
            int code = get(width(Math.min(16 + n, 4096))), top = 0, at = code;
            if (code == codes) {
                pending[top++] = (byte) first;
                at = previous;
            }
            for (; at >= 16; at = prefix[at]) pending[top++] = suffix[at];
            pending[top++] = (byte) (first = at);
            while (top > 0) sum = sum * 3 + pending[--top];
            if (previous >= 0 && codes < 4096) {
                prefix[codes] = (short) previous;
                suffix[codes++] = (byte) first;
            }
            previous = code;
        }
        return sum;
    }

    int round(int index) {
        image[index * 37 % image.length] = (byte) (index & 15);
        bit = 0;
        int count = pack();
        bit = 0;
        return unpack(count);
    }
}
