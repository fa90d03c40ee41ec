package workloads;

/** Decodes canonical Huffman codes and copies, as inflate does, through a bit reader. */
public final class Huffman extends Workload {
    private static final class BitReader {
        private final byte[] bytes;
        private int position;
        private int buffer;
        private int count;

        BitReader(byte[] bytes) {
            this.bytes = bytes;
        }

        int read(int bits) {
            while (count < bits) {
                buffer |= (bytes[position++] & 0xff) << count;
                count += 8;
            }
            int value = buffer & ((1 << bits) - 1);
            buffer >>>= bits;
            count -= bits;
            return value;
        }

        boolean hasMore() {
            return position < bytes.length - 8;
        }
    }

    private final short[] lengths = {0, 0, 1, 2, 3, 4, 6, 8, 8};
    private final short[] symbols = new short[32];
    private final byte[] input = new byte[30000];
    private final byte[] window = new byte[4096];

    public Huffman() {
        for (int i = 0; i < symbols.length; i++) symbols[i] = (short) (i % 5 == 4 ? 256 + i : 'a' + i);
        for (int i = 0; i < input.length; i++) input[i] = (byte) random(256);
    }

    private int decode(BitReader in) {
        int code = 0, first = 0, index = 0;
        for (int length = 1; length < lengths.length; length++) {
            code |= in.read(1);
            int count = lengths[length];
            if (code - count < first) return symbols[index + code - first];
            index += count;
            first = (first + count) << 1;
            code <<= 1;
        }
        return 0;
    }

    int round(int index) {
        input[index % input.length] ^= index;
        BitReader in = new BitReader(input);
        int at = 0, sum = 0;
        while (in.hasMore()) {
            int symbol = decode(in);
            if (symbol < 256) {
                window[at++ & 4095] = (byte) symbol;
                sum += symbol;
            } else {
                int distance = 1 + in.read(10);
                for (int length = 3 + in.read(3); length > 0; length--, at++) {
                    sum += window[at & 4095] = window[(at - distance) & 4095];
                }
            }
        }
        return sum + at;
    }
}
