// Package pairwarp verifies batches of BLS signatures and proofs, on GPUs and CPU vector units.
//
// A check takes slices with an item for each row, and returns [Verdicts] with a [Status] for each
// row. A bad row is a status. An error means that no row was judged.
//
// Every handle may be used by several goroutines at once. A call ends early, with the context's
// error, once its context is done.
package pairwarp

// #cgo pkg-config: pairwarp-c
import "C"
