package workloads;

import java.util.Vector;

/** A user interface's tree: inherited methods and fields, used on objects of a dozen classes. */
public final class Layout extends Workload {
    interface Listener {
        int changed(Part source, int by);
    }

    abstract static class Part {
        int x, y, width, height, margin = 2;
        boolean visible = true, dirty = true;
        Group parent;
        Listener listener;

        abstract int wantedWidth();

        int wantedHeight() { return 12; }

        void place(int left, int top, int most) {
            x = left + margin;
            y = top + margin;
            width = Math.min(wantedWidth(), most - 2 * margin);
            height = wantedHeight();
            dirty = false;
        }

        int paint(int ink) { return ink * 31 + x + (y << 3) + width * height; }

        Part at(int px, int py) {
            return visible && px >= x && py >= y && px < x + width && py < y + height ? this : null;
        }

        int press(int by) {
            for (Part part = this; part != null; part = part.parent) part.dirty = true;
            return listener == null ? 0 : listener.changed(this, by);
        }
    }

    static class Text extends Part {
        String text = "caption";
        int wantedWidth() { return text.length() * 6; }
        int paint(int ink) { return super.paint(ink) + text.charAt(0); }
    }

    static class Key extends Text {
        boolean down;
        int wantedWidth() { return super.wantedWidth() + 8; }
        int press(int by) { down = !down; return super.press(by); }
    }

    static final class Tick extends Key implements Listener {
        int paint(int ink) { return super.paint(ink) ^ (down ? 7 : 1); }
        public int changed(Part source, int by) { return source.x + by; }
    }

    static final class Bar extends Part implements Listener {
        int value;
        int wantedWidth() { return 60; }
        int wantedHeight() { return 6; }
        int paint(int ink) { return super.paint(ink) + value; }
        public int changed(Part source, int by) { return value = (value + by) & 63; }
    }

    static final class Icon extends Part {
        int frame;
        int wantedWidth() { return 16; }
        int wantedHeight() { return 16; }
        int paint(int ink) { return super.paint(ink) + (frame++ & 3); }
    }

    static final class Gap extends Part {
        int wantedWidth() { return 4; }
        int paint(int ink) { return ink; }
    }

    static final class Entry extends Text {
        int caret;
        int wantedHeight() { return 14; }
        int press(int by) { caret = (caret + by) % 7; return super.press(caret); }
    }

    abstract static class Group extends Part {
        final Vector parts = new Vector();

        Part part(int index) { return (Part) parts.elementAt(index); }

        int paint(int ink) {
            ink = super.paint(ink);
            for (int i = 0; i < parts.size(); i++) if (part(i).visible) ink = part(i).paint(ink);
            return ink;
        }

        Part at(int px, int py) {
            if (super.at(px, py) == null) return null;
            for (int i = parts.size() - 1; i >= 0; i--) {
                Part found = part(i).at(px, py);
                if (found != null) return found;
            }
            return this;
        }
    }

    static class Stripe extends Group {
        int wantedWidth() {
            int sum = 0;
            for (int i = 0; i < parts.size(); i++) sum += part(i).wantedWidth() + 2 * part(i).margin;
            return sum;
        }

        int wantedHeight() {
            int most = 0;
            for (int i = 0; i < parts.size(); i++) most = Math.max(most, part(i).wantedHeight());
            return most + 4;
        }

        void place(int left, int top, int most) {
            super.place(left, top, most);
            for (int i = 0; i < parts.size(); i++) {
                Part part = part(i);
                part.place(left, y, width);
                left += part.width + 2 * part.margin;
            }
        }
    }

    static class Pile extends Group {
        int wantedWidth() { return 240; }

        void place(int left, int top, int most) {
            super.place(left, top, most);
            for (int i = 0; i < parts.size(); i++) {
                Part part = part(i);
                part.place(x, top, width);
                top += part.height + part.margin;
            }
            height = top - y;
        }
    }

    static final class Box extends Pile {
        int paint(int ink) { return super.paint(ink + 5) + width; }
    }

    static final class Tabs extends Stripe {
        int chosen;
        int press(int by) { chosen++; return super.press(by); }
    }

    private final Group root = new Pile();
    private Listener last;

    public Layout() {
        for (int i = 0; i < 8; i++) add(root, make(2));
    }

    private void add(Group group, Part part) {
        part.parent = group;
        part.listener = last;
        if (part instanceof Listener) last = (Listener) part;
        group.parts.addElement(part);
    }

    private Part make(int depth) {
        if (depth > 0) {
            int kind = random(2);
            Group group = depth == 2 ? (kind == 0 ? new Pile() : new Box()) : (Group) (kind == 0 ? new Stripe() : new Tabs());
            for (int count = 3 + random(4); count > 0; count--) add(group, make(depth - 1));
            return group;
        }
        switch (random(7)) {
            case 0: return new Text();
            case 1: return new Key();
            case 2: return new Tick();
            case 3: return new Bar();
            case 4: return new Icon();
            case 5: return new Gap();
            default: return new Entry();
        }
    }

    int round(int index) {
        root.place(0, 0, 240 - (index & 15));
        int sum = root.paint(index);
        for (int i = 0; i < 10; i++) {
            Part part = root.at(random(240), random(root.height));
            if (part != null) sum += part.press(i);
        }
        return sum;
    }
}
