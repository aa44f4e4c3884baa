package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// headroom is how much garbage may gather between two collections, at the least. By default that is the size of
// the live heap, and in a small cluster the collector then runs all the time for the sake of a few megabytes.
const headroom = 24 << 20

// spaceCollections sets the collector's percentage anew after each collection. The memory limit still holds.
func spaceCollections() {
	const smallestHeap = 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	// Half the default in a large cluster, where most of the heap is finished Jobs and nodes that stay as they are.
	const leastPercent = 50
	debug.SetGCPercent(max(leastPercent, int(100*headroom/max(live[0].Value.Uint64(), smallestHeap))))
	// A pointer, because smaller objects without one are allocated together and may never be cleaned up.
	runtime.AddCleanup(new(*int), func(struct{}) { spaceCollections() }, struct{}{})
}
