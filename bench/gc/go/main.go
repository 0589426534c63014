// The collector workloads. Each does the work of the C file of the same name.
package main

import (
	"fmt"
	"log"
	"os"
)

var randomState uint64 = 1

func randomBelow(bound uint64) uint64 {
	randomState = randomState*6364136223846793005 + 1442695040888963407
	return (randomState >> 32) * bound >> 32
}

func printFigure(name string, value float64) {
	fmt.Printf("figure %s %f\n", name, value)
}

func main() {
	workloads := map[string]func() uint64{
		"trees": trees, "splay": splay, "cache": cache, "frag": frag, "table": table, "phases": phases,
	}
	if len(os.Args) != 2 || workloads[os.Args[1]] == nil {
		log.Fatal("expected trees, splay, cache, frag, table or phases")
	}
	checksum := workloads[os.Args[1]]()
	stallPrint()
	fmt.Println("checksum", checksum)
}
