// Cost times one batch through the package, in turn with the bare C call on buffers that are ready.
package main

// #cgo pkg-config: pairwarp-c
// #include <pairwarp/pairwarp.h>
// #include <time.h>
import "C"

import (
	"bytes"
	"context"
	"fmt"
	"log"
	"os"
	"sort"

	"pairwarp"
)

const rounds = 41

// cpuTime is that of all the process's threads, in microseconds.
func cpuTime(succeeds func() bool) float64 {
	start := C.clock()
	if !succeeds() {
		log.Fatal("a call did not give the expected answer")
	}
	return float64(C.clock() - start)
}

func median(values []float64) float64 {
	sort.Float64s(values)
	return values[len(values)/2]
}

func flat(rows [][]byte) C.pairwarp_column {
	data := bytes.Join(rows, nil)
	return C.pairwarp_column{data: (*C.uint8_t)(&data[0]), size: C.size_t(len(data)), rows: C.size_t(len(rows))}
}

func throughC(pubkeys, messages, signatures [][]byte) func() bool {
	var verifier *C.pairwarp_verifier
	options := C.pairwarp_options{device: C.CString("cpu"), threads: 1}
	if C.pairwarp_verifier_new(&verifier, C.CString("ethereum"), nil, &options, nil) != C.PAIRWARP_OK {
		log.Fatal("no verifier")
	}
	keys, texts, signed := flat(pubkeys), flat(messages), flat(signatures)
	statuses := C.pairwarp_output{data: &make([]C.uint8_t, keys.rows)[0], size: keys.rows}
	return func() bool {
		return C.pairwarp_verify(verifier, keys, texts, signed, statuses, nil) == C.PAIRWARP_OK
	}
}

func main() {
	batch, err := os.ReadFile(os.Getenv("PAIRWARP_BATCH"))
	if err != nil {
		log.Fatal("run this with make bindings-cost: ", err)
	}
	var pubkeys, messages, signatures [][]byte
	for ; len(batch) > 0; batch = batch[176:] {
		pubkeys = append(pubkeys, batch[:48])
		messages = append(messages, batch[48:80])
		signatures = append(signatures, batch[80:176])
	}

	options := pairwarp.Options{Device: "cpu", Threads: 1}
	verifier, err := pairwarp.NewVerifier("ethereum", pairwarp.Suite{}, options)
	if err != nil {
		log.Fatal(err)
	}
	// A context that can be cancelled is the dearer kind: its calls take callbacks.
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	bare := throughC(pubkeys, messages, signatures)
	wrapped := func() bool {
		verdicts, err := verifier.Verify(ctx, pubkeys, messages, signatures)
		return err == nil && verdicts.AllValid()
	}

	rows := float64(len(pubkeys))
	var rowTimes, ratios []float64
	for round := 0; round < rounds; round++ {
		inC := cpuTime(bare)
		rowTimes = append(rowTimes, inC/rows)
		ratios = append(ratios, cpuTime(wrapped)/inC)
	}

	// The library refuses columns of different lengths at once, which leaves the package's own work.
	packing := cpuTime(func() bool {
		for i := 0; i < 1000; i++ {
			_, err = verifier.Verify(ctx, pubkeys, messages[1:], signatures)
		}
		return err != nil
	}) / rows
	fmt.Printf("Go:   %.3f times the C call, which takes %.0f us for each of %.0f rows\n",
		median(ratios), median(rowTimes), rows)
	fmt.Printf("      packing takes %.0f ns a row\n", packing)
}
