// The collector workloads. Each does the work of the C file of the same name.
package main

import (
	"fmt"
	"log"
	"os"
	"time"
)

var randomState uint64 = 1

func randomBelow(bound uint64) uint64 {
	randomState = randomState*6364136223846793005 + 1442695040888963407
	return (randomState >> 32) * bound >> 32
}

// time.Since reads one clock where time.Now reads two.
var epoch = time.Now()
var lastLap, worstStall time.Duration

func stallStart() {
	lastLap = time.Since(epoch)
}

func stallLap() {
	now := time.Since(epoch)
	if now-lastLap > worstStall {
		worstStall = now - lastLap
	}
	lastLap = now
}

func printFigure(name string, value float64) {
	fmt.Printf("figure %s %f\n", name, value)
}

func main() {
	workloads := map[string]func() uint64{"trees": trees, "splay": splay, "cache": cache, "frag": frag}
	if len(os.Args) != 2 || workloads[os.Args[1]] == nil {
		log.Fatal("expected trees, splay, cache or frag")
	}
	checksum := workloads[os.Args[1]]()
	printFigure("stall_ms", worstStall.Seconds()*1e3)
	fmt.Println("checksum", checksum)
}
