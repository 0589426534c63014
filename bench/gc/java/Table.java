final class Table {
    static final int SLOT_BITS = 22, SLOTS = 1 << SLOT_BITS, OPERATIONS = 3_000_000;

    static int slotOf(long key) {
        return (int) (key * 0x9e3779b97f4a7c15L >>> (64 - SLOT_BITS));
    }

    public static void main(String[] arguments) {
        Node[] table = new Node[SLOTS];
        for (int i = 0; i < SLOTS; i++) {
            table[i] = new Node(null, null, i);
        }
        long checksum = 0;
        Stall.start();
        for (int i = 0; i < OPERATIONS; i++) {
            long key = Workload.randomBelow(1 << 30);
            int slot = slotOf(key);
            checksum += table[slot].treeSum();
            table[slot] = new Node(null, null, key);
            Stall.lap();
        }
        Workload.finish(checksum);
    }
}
