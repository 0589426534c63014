package main

func table() (checksum uint64) {
	const slotBits, operations = 22, 3_000_000
	slots := make([]*node, 1<<slotBits)
	for i := range slots {
		slots[i] = &node{nil, nil, uint64(i)}
	}
	stallStart()
	for i := 0; i < operations; i++ {
		key := randomBelow(1 << 30)
		slot := &slots[key*0x9e3779b97f4a7c15>>(64-slotBits)]
		checksum += treeSum(*slot)
		*slot = &node{nil, nil, key}
		stallLap()
	}
	return checksum
}
