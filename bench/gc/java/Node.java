/** A node of a tree, or of a list through {@code right}. */
final class Node {
    final Node left;
    final Node right;
    final long value;

    Node(Node left, Node right, long value) {
        this.left = left;
        this.right = right;
        this.value = value;
    }

    static Node tree(int depth, long value) {
        if (depth == 0) {
            return new Node(null, null, value);
        }
        Node left = tree(depth - 1, value);
        Node right = tree(depth - 1, value);
        return new Node(left, right, value);
    }

    long treeSum() {
        return left == null ? value : value + left.treeSum() + right.treeSum();
    }
}
