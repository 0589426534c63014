package main

func newList(value uint64) (list *node) {
	const listNodes = 16
	for i := uint64(0); i < listNodes; i++ {
		list = &node{nil, list, value + i}
	}
	return list
}

func listSum(list *node) (sum uint64) {
	for ; list != nil; list = list.right {
		sum += list.value
	}
	return sum
}

func cache() (checksum uint64) {
	const lists, operations = 1_000_000, 2_000_000
	ring := make([]*node, lists)
	for i := range ring {
		ring[i] = newList(uint64(i))
	}
	stallStart()
	for i := uint64(0); i < operations; i++ {
		checksum += listSum(ring[i%lists]) + listSum(newList(i))
		ring[i%lists] = newList(lists + i)
		stallLap()
	}
	return checksum
}
