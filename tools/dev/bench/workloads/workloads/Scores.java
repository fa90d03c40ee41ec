package workloads;

/** Sorts records by a comparator, and keeps them in a search tree. */
public final class Scores extends Workload {
    interface Order {
        int compare(Object a, Object b);
    }

    static final class Score {
        int points, time;
        Score left, right;
    }

    private final Order[] orders = {
        new Order() {
            public int compare(Object a, Object b) { return ((Score) b).points - ((Score) a).points; }
        },
        new Order() {
            public int compare(Object a, Object b) { return ((Score) a).time - ((Score) b).time; }
        },
    };

    private static void sort(Object[] items, int low, int high, Order order) {
        if (low >= high) return;
        Object pivot = items[(low + high) >>> 1];
        int i = low, j = high;
        while (i <= j) {
            while (order.compare(items[i], pivot) < 0) i++;
            while (order.compare(items[j], pivot) > 0) j--;
            if (i > j) break;
            Object swapped = items[i];
            items[i++] = items[j];
            items[j--] = swapped;
        }
        sort(items, low, j, order);
        sort(items, i, high, order);
    }

    private static Score insert(Score tree, Score score) {
        if (tree == null) return score;
        if (score.points < tree.points) tree.left = insert(tree.left, score);
        else tree.right = insert(tree.right, score);
        return tree;
    }

    private static int height(Score tree) {
        return tree == null ? 0 : 1 + Math.max(height(tree.left), height(tree.right));
    }

    int round(int index) {
        Score[] scores = new Score[1000];
        Score tree = null;
        for (int i = 0; i < scores.length; i++) {
            scores[i] = new Score();
            scores[i].points = random(100000);
            scores[i].time = random(3600);
            tree = insert(tree, scores[i]);
        }
        sort(scores, 0, scores.length - 1, orders[index & 1]);
        return height(tree) + scores[500].points;
    }
}
