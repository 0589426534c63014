import java.io.IOException;
import java.util.Arrays;

final class Frag {
    static final int SMALL_ARRAYS = 1_400_000, KEEP_ONE_IN = 10;
    static final int RING_ARRAYS = 1024, OPERATIONS = 170_000;

    /** G1 and Shenandoah give memory back on a thread of their own, after System.gc() returns. */
    static final int UNCOMMIT_WAIT_MS = 500;

    static long[] array(int count, long value) {
        long[] array = new long[count];
        array[0] = count;
        Arrays.fill(array, 1, count, value);
        return array;
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        long[][] small = new long[SMALL_ARRAYS][];
        for (int i = 0; i < SMALL_ARRAYS; i++) {
            int base = 2 << Workload.randomBelow(8);
            small[i] = array(base + Workload.randomBelow(base), i);
        }
        for (int i = 0; i < SMALL_ARRAYS; i++) {
            if (Workload.randomBelow(KEEP_ONE_IN) != 0) {
                small[i] = null;
            }
        }

        long[][] ring = new long[RING_ARRAYS][];
        Stall.start();
        for (int i = 0; i < OPERATIONS; i++) {
            ring[i % RING_ARRAYS] = array(512 + Workload.randomBelow(512), i);
            Stall.lap();
        }

        double runningMib = Workload.residentMib();
        System.gc();
        Thread.sleep(UNCOMMIT_WAIT_MS);
        double shrunkMib = Workload.residentMib();
        long checksum = 0;
        long words = 0;
        for (long[][] table : new long[][][] {small, ring}) {
            words += table.length;
            for (long[] array : table) {
                if (array != null) {
                    words += array[0];
                    checksum += array[0] * array[array.length - 1];
                }
            }
        }
        double liveMib = words * 8.0 / (1 << 20);
        Workload.printFigure("waited_seconds", UNCOMMIT_WAIT_MS / 1e3);
        Workload.printFigure("running_per_live", runningMib / liveMib);
        Workload.printFigure("shrunk_per_live", shrunkMib / liveMib);
        Workload.finish(checksum + words);
    }
}
