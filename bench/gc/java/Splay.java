final class Splay {
    static final int KEYS = 200_000, OPERATIONS = 400_000, PAYLOAD_DEPTH = 4, SERIAL_BITS = 20;

    /** Two fields, since an array of children would be one more object than in C. */
    static final class Entry {
        Entry lesser;
        Entry greater;
        Node payload;
        long key;

        Entry child(boolean side) {
            return side ? greater : lesser;
        }

        void setChild(boolean side, Entry child) {
            if (side) {
                greater = child;
            } else {
                lesser = child;
            }
        }
    }

    static final Entry SCRATCH = new Entry();

    static Entry splay(Entry root, long key) {
        Entry lastLesser = SCRATCH;
        Entry lastGreater = SCRATCH;
        while (key != root.key) {
            boolean side = key > root.key;
            Entry next = root.child(side);
            if (next != null && key != next.key && (key > next.key) == side) {
                root.setChild(side, next.child(!side));
                next.setChild(!side, root);
                root = next;
                next = root.child(side);
            }
            if (next == null) {
                break;
            }
            if (side) {
                lastLesser.greater = root;
                lastLesser = root;
            } else {
                lastGreater.lesser = root;
                lastGreater = root;
            }
            root = next;
        }
        lastGreater.lesser = root.greater;
        root.greater = SCRATCH.lesser;
        lastLesser.greater = root.lesser;
        root.lesser = SCRATCH.greater;
        return root;
    }

    static Entry insert(Entry root, long key) {
        Node payload = Node.tree(PAYLOAD_DEPTH, key);
        Entry entry = new Entry();
        entry.payload = payload;
        entry.key = key;
        if (root != null) {
            root = splay(root, key);
            boolean side = key > root.key;
            entry.setChild(side, root.child(side));
            entry.setChild(!side, root);
            root.setChild(side, null);
        }
        return entry;
    }

    static Entry removeRoot(Entry root) {
        if (root.lesser == null) {
            return root.greater;
        }
        Entry rest = splay(root.lesser, root.key);
        rest.greater = root.greater;
        return rest;
    }

    static long nextKey(int serial) {
        return (long) Workload.randomBelow(1 << 30) << SERIAL_BITS | serial;
    }

    public static void main(String[] arguments) {
        long[] keys = new long[KEYS];
        Entry root = null;
        for (int i = 0; i < KEYS; i++) {
            keys[i] = nextKey(i);
            root = insert(root, keys[i]);
        }
        long checksum = 0;
        Stall.start();
        for (int i = 0; i < OPERATIONS; i++) {
            int victim = Workload.randomBelow(KEYS);
            root = splay(root, keys[victim]);
            checksum += root.payload.treeSum();
            root = removeRoot(root);
            keys[victim] = nextKey(KEYS + i);
            root = insert(root, keys[victim]);
            Stall.lap();
        }
        Workload.finish(checksum);
    }
}
