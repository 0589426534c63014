final class Phases {
    static final int ROUNDS = 4, DYING_LISTS = 400_000, KEPT_LISTS = 200_000;

    public static void main(String[] arguments) {
        Node[] kept = new Node[KEPT_LISTS];
        for (int i = 0; i < KEPT_LISTS; i++) {
            kept[i] = Cache.list(i);
        }
        long checksum = 0;
        Stall.start();
        for (int round = 1; round <= ROUNDS; round++) {
            for (int i = 0; i < DYING_LISTS; i++) {
                checksum += Cache.sum(Cache.list(i));
                Stall.lap();
            }
            for (int i = 0; i < KEPT_LISTS; i++) {
                checksum += Cache.sum(kept[i]);
                kept[i] = Cache.list(round + i);
                Stall.lap();
            }
        }
        Workload.finish(checksum);
    }
}
