package workloads;

import java.util.Hashtable;
import java.util.Vector;

/** String work: splits a text into words, counts them, and wraps it into lines. */
public final class Words extends Workload {
    private final String text;

    public Words() {
        StringBuffer buffer = new StringBuffer();
        for (int i = 0; i < 1500; i++) {
            for (int length = 1 + random(7); length > 0; length--) buffer.append("etaonis".charAt(random(length)));
            buffer.append(random(9) == 0 ? ". " : " ");
        }
        text = buffer.toString();
    }

    private Vector split() {
        Vector words = new Vector();
        int start = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c != ' ' && c != '.') continue;
            if (i > start) words.addElement(text.substring(start, i));
            start = i + 1;
        }
        return words;
    }

    int round(int index) {
        Vector words = split();
        Hashtable counts = new Hashtable();
        StringBuffer line = new StringBuffer();
        int sum = 0;
        for (int i = 0; i < words.size(); i++) {
            String word = (String) words.elementAt(i);
            Integer count = (Integer) counts.get(word);
            counts.put(word, new Integer(count == null ? 1 : count.intValue() + 1));
            if (line.length() + word.length() > 24 + index % 8) {
                sum += (i + ": " + line.toString().trim()).hashCode();
                line.setLength(0);
            }
            line.append(word.startsWith("e") && word.indexOf('t') > 0 ? word.toUpperCase() : word).append(' ');
        }
        return sum + counts.size();
    }
}
