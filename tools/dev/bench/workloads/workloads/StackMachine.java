package workloads;

/** A script interpreter: one big switch, with its state in fields. It counts Collatz steps. */
public final class StackMachine extends Workload {
    private static final byte PUSH = 0, LOAD = 1, STORE = 2, ADD = 3, SUB = 4, MUL = 5, AND = 6, SHR = 7, LESS = 8,
            EQUAL = 9, JUMP = 10, UNLESS = 11, DUP = 12, DROP = 13, CALL = 14, RETURN = 15, INC = 16, HALT = 17;

    private final byte[] code = {
        LOAD, 0, LOAD, 1, LESS, UNLESS, 18, LOAD, 0, CALL, 19, DROP, INC, 0, JUMP, 0, HALT, HALT, HALT,
        DUP, PUSH, 1, EQUAL, UNLESS, 26, RETURN, INC, 2, DUP, PUSH, 1, AND, UNLESS, 42,
        PUSH, 3, MUL, PUSH, 1, ADD, JUMP, 19, PUSH, 1, SHR, JUMP, 19,
    };
    private final int[] stack = new int[64];
    private final int[] calls = new int[32];
    private final int[] variables = new int[32];
    private int pc;
    private int sp;
    private int depth;
    private boolean running;

    int round(int index) {
        variables[0] = 1 + index % 100;
        variables[1] = 400;
        variables[2] = 0;
        pc = sp = depth = 0;
        running = true;
        while (running) {
            step();
        }
        return variables[2];
    }

    private int fetch() {
        return code[pc++] & 0xff;
    }

    private void push(int value) {
        stack[sp++] = value;
    }

    private int pop() {
        return stack[--sp];
    }

    private void step() {
        int operand;
        switch (fetch()) {
            case PUSH: push(fetch()); break;
            case LOAD: push(variables[fetch()]); break;
            case STORE: variables[fetch()] = pop(); break;
            case ADD: push(pop() + pop()); break;
            case SUB: operand = pop(); push(pop() - operand); break;
            case MUL: push(pop() * pop()); break;
            case AND: push(pop() & pop()); break;
            case SHR: operand = pop(); push(pop() >> operand); break;
            case LESS: operand = pop(); push(pop() < operand ? 1 : 0); break;
            case EQUAL: push(pop() == pop() ? 1 : 0); break;
            case JUMP: pc = fetch(); break;
            case UNLESS: operand = fetch(); if (pop() == 0) pc = operand; break;
            case DUP: push(stack[sp - 1]); break;
            case DROP: sp--; break;
            case CALL: calls[depth++] = pc + 1; pc = fetch(); break;
            case RETURN: pc = calls[--depth]; break;
            case INC: variables[fetch()]++; break;
            case HALT: running = false; break;
            default: throw new IllegalStateException("opcode at " + pc);
        }
    }
}
