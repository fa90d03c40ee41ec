package workloads;

/** A computation that draws nothing. It gives the same checksum on every Java. */
public abstract class Workload {
    private int seed = 12345;

    /** Does the whole job once more, and gives a digest of its result. */
    abstract int round(int index);

    final int random(int bound) {
        seed = seed * 1103515245 + 12345;
        return (seed >>> 8) % bound;
    }

    /** Takes the simple name of a workload's class, and the number of rounds. */
    public static void main(String[] arguments) throws Exception {
        Workload workload = (Workload) Class.forName("workloads." + arguments[0]).newInstance();
        int rounds = Integer.parseInt(arguments[1]);
        int checksum = 0;
        for (int i = 0; i < rounds; i++) {
            checksum = checksum * 31 + workload.round(i);
        }
        System.out.println("done " + checksum);
    }
}
