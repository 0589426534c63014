package main

import "time"

const (
	stallWindow    = 10 * time.Millisecond
	stallThreshold = 20 * time.Microsecond
	stallRingSize  = int(stallWindow/stallThreshold) + 2
)

var (
	epoch                                         = time.Now() // time.Since reads one clock, not two
	lastLap, worstStall, worstWindow, recentStall time.Duration
	stallRing                                     [stallRingSize]struct{ start, end time.Duration }
	oldestStall, nextStall                        int
)

func stallRecord(end time.Duration) {
	stallRing[nextStall].start, stallRing[nextStall].end = lastLap, end
	nextStall = (nextStall + 1) % stallRingSize
	recentStall += end - lastLap

	windowStart := end - stallWindow
	for ; stallRing[oldestStall].end <= windowStart; oldestStall = (oldestStall + 1) % stallRingSize {
		recentStall -= stallRing[oldestStall].end - stallRing[oldestStall].start
	}
	lost := recentStall
	if outside := windowStart - stallRing[oldestStall].start; outside > 0 {
		lost -= outside
	}
	if lost > worstWindow {
		worstWindow = lost
	}
}

func stallStart() {
	lastLap = time.Since(epoch)
}

func stallLap() {
	now := time.Since(epoch)
	if now-lastLap > worstStall {
		worstStall = now - lastLap
	}
	if now-lastLap > stallThreshold {
		stallRecord(now)
	}
	lastLap = now
}

func stallPrint() {
	printFigure("stall_ms", worstStall.Seconds()*1e3)
	printFigure("window_percent", 100-100*float64(worstWindow)/float64(stallWindow))
}
