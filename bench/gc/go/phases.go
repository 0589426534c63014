package main

func phases() (checksum uint64) {
	const rounds, dyingLists, keptLists = 4, 400_000, 200_000
	kept := make([]*node, keptLists)
	for i := range kept {
		kept[i] = newList(uint64(i))
	}
	stallStart()
	for round := 1; round <= rounds; round++ {
		for i := uint64(0); i < dyingLists; i++ {
			checksum += listSum(newList(i))
			stallLap()
		}
		for i := range kept {
			checksum += listSum(kept[i])
			kept[i] = newList(uint64(round + i))
			stallLap()
		}
	}
	return checksum
}
