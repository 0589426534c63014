package main

import (
	"fmt"
	"log"
	"os"
	"runtime/debug"
	"unsafe"
)

// Returns a plain pointer, since a slice would make each table three times as big as in C.
func newArray(count, value uint64) *uint64 {
	array := make([]uint64, count)
	for i := range array {
		array[i] = value
	}
	array[0] = count
	return &array[0]
}

func residentMib() float64 {
	var mappedPages, residentPages int
	text, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(text), &mappedPages, &residentPages)
	}
	if err != nil {
		log.Fatal(err)
	}
	return float64(residentPages*os.Getpagesize()) / (1 << 20)
}

func frag() (checksum uint64) {
	const smallArrays, keepOneIn, ringArrays, operations = 1_400_000, 10, 1024, 170_000
	small := make([]*uint64, smallArrays)
	for i := range small {
		base := uint64(2) << randomBelow(8)
		small[i] = newArray(base+randomBelow(base), uint64(i))
	}
	for i := range small {
		if randomBelow(keepOneIn) != 0 {
			small[i] = nil
		}
	}

	ring := make([]*uint64, ringArrays)
	stallStart()
	for i := uint64(0); i < operations; i++ {
		ring[i%ringArrays] = newArray(512+randomBelow(512), i)
		stallLap()
	}

	runningMib := residentMib()
	debug.FreeOSMemory()
	shrunkMib := residentMib()
	var words uint64
	for _, table := range [][]*uint64{small, ring} {
		words += uint64(len(table))
		for _, count := range table {
			if count != nil {
				words += *count
				checksum += *count * unsafe.Slice(count, *count)[*count-1]
			}
		}
	}
	liveMib := float64(words*8) / (1 << 20)
	printFigure("running_per_live", runningMib/liveMib)
	printFigure("shrunk_per_live", shrunkMib/liveMib)
	return checksum + words
}
