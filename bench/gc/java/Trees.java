final class Trees {
    static final int KEPT_DEPTH = 20, MIN_DEPTH = 4, MAX_DEPTH = 18, WORK_BITS = 22;

    public static void main(String[] arguments) {
        Node kept = Node.tree(KEPT_DEPTH, 1);
        long checksum = 0;
        Stall.start();
        for (int depth = MIN_DEPTH; depth <= MAX_DEPTH; depth += 2) {
            for (long left = 1L << (WORK_BITS - depth); left > 0; left--) {
                checksum += Node.tree(depth, left).treeSum();
                Stall.lap();
            }
        }
        Workload.finish(checksum + kept.treeSum());
    }
}
