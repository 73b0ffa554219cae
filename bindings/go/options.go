package pairwarp

// #include <stdlib.h>
// #include <pairwarp/pairwarp.h>
import "C"

import "unsafe"

// Options say where work runs. A zero field means the default.
type Options struct {
	Device    string  // "auto", "cpu", "cpu:adx", "cuda", "cuda:0,cuda:1", "opencl", and so on
	Layout    string  // "auto", "warp", "tile", "shared" or "thread"
	Threads   uint32  // CPU threads
	MaxMemory uintptr // a cap on a call's working memory on each device, in bytes
}

// Suite has changes to a signature scheme. A zero field means none.
type Suite struct {
	DST               string // the domain separation tag for messages
	PopDST            string // and for proofs of possession; the two must differ
	SecurityBits      uint32 // the random bits in each row's scalar: 64 or 128
	AllowUncompressed bool   // take keys and signatures in Zcash's uncompressed form too
}

// settings packs the arguments of a constructor. Their strings are in C's memory, since cgo passes
// no pointer to a struct that points into Go's.
type settings struct {
	packer
	owned []*C.char
}

// optional is NULL for the empty string.
func (s *settings) optional(text string) *C.char {
	if text == "" {
		return nil
	}
	s.refuseNUL(text)
	copied := C.CString(text)
	s.owned = append(s.owned, copied)
	return copied
}

func (s *settings) options(given Options) *C.pairwarp_options {
	return &C.pairwarp_options{
		device:     s.optional(given.Device),
		layout:     s.optional(given.Layout),
		threads:    C.uint(given.Threads),
		max_memory: C.size_t(given.MaxMemory),
	}
}

func (s *settings) suite(given Suite) *C.pairwarp_suite {
	return &C.pairwarp_suite{
		dst:           s.optional(given.DST),
		pop_dst:       s.optional(given.PopDST),
		security_bits: C.uint(given.SecurityBits),
	}
}

func (s *settings) free() {
	for _, text := range s.owned {
		C.free(unsafe.Pointer(text))
	}
}

func flagIf(set bool, flag C.uint) C.uint {
	if set {
		return flag
	}
	return 0
}
