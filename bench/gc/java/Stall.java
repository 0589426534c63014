/** Measures as stall.h does. */
final class Stall {
    private static final int WINDOW_NS = 10_000_000, THRESHOLD_NS = 20_000;
    private static final int RING_SIZE = WINDOW_NS / THRESHOLD_NS + 2;
    private static final long[] STARTS_NS = new long[RING_SIZE], ENDS_NS = new long[RING_SIZE];

    private static long lastNs, worstNs, worstWindowNs, recentNs;
    private static int oldest, next;

    private static void recordUntil(long endNs) {
        STARTS_NS[next] = lastNs;
        ENDS_NS[next] = endNs;
        next = (next + 1) % RING_SIZE;
        recentNs += endNs - lastNs;

        long windowStartNs = endNs - WINDOW_NS;
        for (; ENDS_NS[oldest] <= windowStartNs; oldest = (oldest + 1) % RING_SIZE) {
            recentNs -= ENDS_NS[oldest] - STARTS_NS[oldest];
        }
        long outsideNs = Math.max(0, windowStartNs - STARTS_NS[oldest]);
        worstWindowNs = Math.max(worstWindowNs, recentNs - outsideNs);
    }

    static void start() {
        lastNs = System.nanoTime();
    }

    static void lap() {
        long now = System.nanoTime();
        worstNs = Math.max(worstNs, now - lastNs);
        if (now - lastNs > THRESHOLD_NS) {
            recordUntil(now);
        }
        lastNs = now;
    }

    static void print() {
        Workload.printFigure("stall_ms", worstNs / 1e6);
        Workload.printFigure("window_percent", 100 - 100.0 * worstWindowNs / WINDOW_NS);
    }
}
