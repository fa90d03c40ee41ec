package workloads;

import java.util.Hashtable;
import java.util.Vector;

/** Writes and parses JSON. A few of the documents are cut short, and fail with an exception. */
public final class Json extends Workload {
    private static final String[] KEYS = {"id", "name", "score", "items", "level", "owner"};

    private String text;
    private int at;

    private void write(StringBuffer out, int depth) {
        int kind = random(depth == 0 ? 2 : 4);
        if (kind == 0) {
            out.append(random(100000));
        } else if (kind == 1) {
            out.append('"').append(KEYS[random(6)]).append(" no. ").append(random(50)).append('"');
        } else {
            out.append(kind == 2 ? '[' : '{');
            for (int i = 0, count = 2 + random(4); i < count; i++) {
                if (i > 0) out.append(", ");
                if (kind == 3) out.append("\"" + KEYS[i] + "\": ");
                write(out, depth - 1);
            }
            out.append(kind == 2 ? ']' : '}');
        }
    }

    private char peek() {
        while (at < text.length() && text.charAt(at) == ' ') at++;
        if (at == text.length()) throw new IllegalArgumentException("cut short at " + at);
        return text.charAt(at);
    }

    private boolean skip(char c) {
        if (peek() != c) return false;
        at++;
        return true;
    }

    private Object read() {
        if (skip('[')) {
            Vector list = new Vector();
            do list.addElement(read()); while (skip(','));
            skip(']');
            return list;
        }
        if (skip('{')) {
            Hashtable table = new Hashtable();
            do {
                Object key = read();
                skip(':');
                table.put(key, read());
            } while (skip(','));
            skip('}');
            return table;
        }
        if (skip('"')) {
            StringBuffer string = new StringBuffer();
            while (!skip('"')) string.append(text.charAt(at++));
            return string.toString();
        }
        int start = at;
        while (at < text.length() && Character.isDigit(text.charAt(at))) at++;
        return Integer.valueOf(text.substring(start, at));
    }

    private static int weigh(Object value) {
        if (value instanceof Hashtable) return 7 + weigh(((Hashtable) value).get("name"));
        if (value instanceof Vector) return ((Vector) value).size() + weigh(((Vector) value).lastElement());
        return value.hashCode();
    }

    int round(int index) {
        StringBuffer out = new StringBuffer("[0, ");
        write(out, 4);
        text = out.append(']').toString();
        if (index % 10 == 0) text = text.substring(0, text.length() / 2);
        at = 0;
        try {
            return weigh(read());
        } catch (IllegalArgumentException e) {
            return at;
        }
    }
}
