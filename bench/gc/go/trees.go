package main

// A node of a tree, or of a list through right.
type node struct {
	left, right *node
	value       uint64
}

func newTree(depth int, value uint64) *node {
	if depth == 0 {
		return &node{nil, nil, value}
	}
	left := newTree(depth-1, value)
	right := newTree(depth-1, value)
	return &node{left, right, value}
}

func treeSum(tree *node) uint64 {
	if tree.left == nil {
		return tree.value
	}
	return tree.value + treeSum(tree.left) + treeSum(tree.right)
}

func trees() (checksum uint64) {
	const keptDepth, minDepth, maxDepth, workBits = 20, 4, 18, 22
	kept := newTree(keptDepth, 1)
	stallStart()
	for depth := minDepth; depth <= maxDepth; depth += 2 {
		for left := uint64(1) << (workBits - depth); left > 0; left-- {
			checksum += treeSum(newTree(depth, left))
			stallLap()
		}
	}
	return checksum + treeSum(kept)
}
