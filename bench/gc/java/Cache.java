final class Cache {
    static final int LISTS = 1_000_000, LIST_NODES = 16, OPERATIONS = 2_000_000;

    static Node list(long value) {
        Node list = null;
        for (int i = 0; i < LIST_NODES; i++) {
            list = new Node(null, list, value + i);
        }
        return list;
    }

    static long sum(Node list) {
        long sum = 0;
        for (; list != null; list = list.right) {
            sum += list.value;
        }
        return sum;
    }

    public static void main(String[] arguments) {
        Node[] ring = new Node[LISTS];
        for (int i = 0; i < LISTS; i++) {
            ring[i] = list(i);
        }
        long checksum = 0;
        Stall.start();
        for (int i = 0; i < OPERATIONS; i++) {
            checksum += sum(ring[i % LISTS]) + sum(list(i));
            ring[i % LISTS] = list(LISTS + i);
            Stall.lap();
        }
        Workload.finish(checksum);
    }
}
