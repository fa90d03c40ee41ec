package workloads;

/** An emulator of an 8-bit processor, with flags and a mapped memory. It runs random code. */
public final class Console extends Workload {
    private final byte[] ram = new byte[2048];
    private final byte[] rom = new byte[4096];
    private int a, x, y, pc, cycles, port;
    private boolean carry, zero, negative;

    public Console() {
        for (int i = 0; i < rom.length; i++) rom[i] = (byte) (i % 96 < 48 ? random(256) : rom[i - 48]);
    }

    private int read(int address) {
        if (address < 0x2000) return ram[address & 0x7ff] & 0xff;
        return address < 0x4000 ? port : rom[address & 0xfff] & 0xff;
    }

    private void write(int address, int value) {
        if (address < 0x2000) ram[address & 0x7ff] = (byte) value;
        else port = value;
    }

    private int next() {
        pc = 0x8000 | (pc + 1) & 0x1ff;
        return read(pc);
    }

    private int flags(int value) {
        value &= 0xff;
        zero = value == 0;
        negative = value > 127;
        return value;
    }

    private void add(int value) {
        int sum = a + value + (carry ? 1 : 0);
        carry = sum > 255;
        a = flags(sum);
    }

    private void branch(boolean taken) {
        int offset = next() & 7;
        if (taken) {
            pc += offset;
            cycles++;
        }
    }

    int round(int index) {
        for (cycles = 0; cycles < 30000; cycles += 2) {
            switch (next() % 20) {
                case 0: a = flags(next()); break;
                case 1: a = flags(read(next() + x)); break;
                case 2: write(next() + y, a); break;
                case 3: add(next()); break;
                case 4: add(read(next())); break;
                case 5: add(~next() & 0xff); break;
                case 6: x = flags(x + 1); break;
                case 7: y = flags(y - 1); break;
                case 8: x = flags(a); break;
                case 9: a = flags(a ^ read(next() | next() << 8)); break;
                case 10: carry = a > 127; a = flags(a << 1); break;
                case 11: a = flags(a & next()); break;
                case 12: branch(zero); break;
                case 13: branch(negative && carry); break;
                case 14: carry = false; break;
                case 15: write(next() | next() << 8, x); break;
                case 16: a = flags(a | y); break;
                case 17: carry = a >= x; flags(a - x); break;
                case 18: int address = next(); write(address, flags(read(address) + 1)); break;
                default: cycles++;
            }
        }
        return a + x * 256 + y * 65536 + port;
    }
}
