package main

type entry struct {
	child   [2]*entry
	payload *node
	key     uint64
}

var scratch = new(entry)

func (e *entry) sideOf(key uint64) int {
	if key > e.key {
		return 1
	}
	return 0
}

func splayAt(root *entry, key uint64) *entry {
	last := [2]*entry{scratch, scratch}
	for key != root.key {
		side := root.sideOf(key)
		next := root.child[side]
		if next != nil && key != next.key && next.sideOf(key) == side {
			root.child[side] = next.child[1-side]
			next.child[1-side] = root
			root = next
			next = root.child[side]
		}
		if next == nil {
			break
		}
		last[side].child[side] = root
		last[side] = root
		root = next
	}
	for side := range last {
		last[side].child[side] = root.child[1-side]
		root.child[1-side] = scratch.child[side]
	}
	return root
}

func insert(root *entry, key uint64) *entry {
	const payloadDepth = 4
	added := &entry{payload: newTree(payloadDepth, key), key: key}
	if root != nil {
		root = splayAt(root, key)
		side := root.sideOf(key)
		added.child[side] = root.child[side]
		added.child[1-side] = root
		root.child[side] = nil
	}
	return added
}

func removeRoot(root *entry) *entry {
	if root.child[0] == nil {
		return root.child[1]
	}
	rest := splayAt(root.child[0], root.key)
	rest.child[1] = root.child[1]
	return rest
}

func nextKey(serial int) uint64 {
	const serialBits = 20
	return randomBelow(1<<30)<<serialBits | uint64(serial)
}

func splay() (checksum uint64) {
	const keyCount, operations = 200_000, 400_000
	keys := make([]uint64, keyCount)
	var root *entry
	for i := range keys {
		keys[i] = nextKey(i)
		root = insert(root, keys[i])
	}
	stallStart()
	for i := 0; i < operations; i++ {
		victim := randomBelow(keyCount)
		root = splayAt(root, keys[victim])
		checksum += treeSum(root.payload)
		root = removeRoot(root)
		keys[victim] = nextKey(keyCount + i)
		root = insert(root, keys[victim])
		stallLap()
	}
	return checksum
}
