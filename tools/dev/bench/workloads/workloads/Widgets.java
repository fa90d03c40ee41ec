package workloads;

import java.util.Enumeration;
import java.util.Vector;

/** A user interface library: lays out and searches a tree of components of many classes. */
public final class Widgets extends Workload {
    interface Listener {
        void resized(Component component);
    }

    abstract static class Component {
        int x, y, width, height, padding = 2;
        Listener listener;

        abstract int preferredHeight(int width);

        void layOut(int left, int top, int available) {
            int old = height;
            x = left;
            y = top;
            width = available;
            height = preferredHeight(available) + 2 * padding;
            if (listener != null && height != old) listener.resized(this);
        }

        Component find(int px, int py) {
            return px >= x && py >= y && px < x + width && py < y + height ? this : null;
        }
    }

    static class Label extends Component {
        int letters;
        int preferredHeight(int width) { return 12 * (1 + letters * 6 / Math.max(width, 1)); }
    }

    static final class Button extends Label {
        int preferredHeight(int width) { return super.preferredHeight(width - 8) + 6; }
    }

    static final class Picture extends Component {
        int preferredHeight(int width) { return width * 3 / 4; }
    }

    static final class Slider extends Component {
        int preferredHeight(int width) { return 10; }
    }

    static final class Spacer extends Component {
        int preferredHeight(int width) { return padding; }
        Component find(int px, int py) { return null; }
    }

    static class Column extends Component {
        final Vector children = new Vector();

        int preferredHeight(int width) {
            int used = 0;
            for (Enumeration each = children.elements(); each.hasMoreElements();) {
                Component child = (Component) each.nextElement();
                child.layOut(x + padding, y + used, width - 2 * padding);
                used += child.height;
            }
            return used;
        }

        Component find(int px, int py) {
            if (super.find(px, py) == null) return null;
            for (int i = 0; i < children.size(); i++) {
                Component found = ((Component) children.elementAt(i)).find(px, py);
                if (found != null) return found;
            }
            return this;
        }
    }

    static final class Row extends Column {
        int preferredHeight(int width) {
            int tallest = 0, share = width / children.size();
            for (int i = 0; i < children.size(); i++) {
                Component child = (Component) children.elementAt(i);
                child.layOut(x + i * share, y, share);
                tallest = Math.max(tallest, child.height);
            }
            return tallest;
        }
    }

    private int changes;
    private final Component root = build(4);

    private Component build(int depth) {
        if (depth > 0) {
            Column box = depth % 3 == 0 ? new Row() : new Column();
            for (int i = 3 + random(3); i > 0; i--) box.children.addElement(build(depth - 1));
            return box;
        }
        int kind = random(5);
        if (kind > 1) return kind == 2 ? (Component) new Picture() : kind == 3 ? (Component) new Slider() : new Spacer();
        Label label = kind == 0 ? new Label() : new Button();
        label.letters = random(60);
        label.listener = new Listener() {
            public void resized(Component component) { changes += component.height; }
        };
        return label;
    }

    int round(int index) {
        root.layOut(0, 0, 176 + index % 64);
        int sum = changes;
        for (int i = 0; i < 20; i++) {
            Component found = root.find(random(176), random(root.height));
            if (found instanceof Label) sum += found.y;
        }
        return sum;
    }
}
