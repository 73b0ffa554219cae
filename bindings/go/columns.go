package pairwarp

// #include <pairwarp/pairwarp.h>
import "C"

import (
	"sort"
	"strings"
	"unsafe"
)

// mostBytes bounds one packed argument. Rows that share their memory can add up to more than any
// machine has, and Go cannot recover from an allocation that fails.
const mostBytes = 4 << 30

// A packer turns the arguments of one call into the library's flat buffers, which are Go's memory.
// It keeps the first error, and no call is made after one.
type packer struct{ err error }

func (p *packer) fail(message string) {
	if p.err == nil {
		p.err = misuse(message)
	}
}

// total is the number of items in all the lists, if they fit one argument at itemSize bytes each.
func total[T any](p *packer, lists [][]T, itemSize uint64) (count int, fits bool) {
	var items uint64
	for _, list := range lists {
		if items += uint64(len(list)); items > mostBytes/itemSize {
			p.fail("an argument takes over 4 GiB: split the batch")
			return 0, false
		}
	}
	return int(items), true
}

// offsets tell where each of some consecutive lists starts, and where the last one ends.
type offsets []uint64

// flatten returns the items of all the lists, and the groups that they form.
func flatten[T any](p *packer, lists [][]T) ([]T, offsets) {
	var item T
	count, fits := total(p, lists, uint64(unsafe.Sizeof(item)))
	if !fits {
		return nil, offsets{0}
	}
	items, groups := make([]T, 0, count), make(offsets, 1, len(lists)+1)
	for _, list := range lists {
		items = append(items, list...)
		groups = append(groups, uint64(len(items)))
	}
	return items, groups
}

func (o offsets) count() int { return len(o) - 1 }

// listOf is the list that holds an item.
func (o offsets) listOf(item int) int {
	return sort.Search(o.count(), func(list int) bool { return o[list+1] > uint64(item) })
}

func (o offsets) raw() C.pairwarp_groups {
	return C.pairwarp_groups{offsets: (*C.uint64_t)(&o[0]), count: C.size_t(o.count())}
}

func (p *packer) column(rows [][]byte) C.pairwarp_column {
	bytes, ends := flatten(p, rows)
	return C.pairwarp_column{
		data:    (*C.uint8_t)(first(bytes)),
		size:    C.size_t(len(bytes)),
		rows:    C.size_t(ends.count()),
		offsets: (*C.uint64_t)(&ends[0]),
	}
}

func (p *packer) lists(lists [][][]byte) (C.pairwarp_column, offsets) {
	rows, groups := flatten(p, lists)
	return p.column(rows), groups
}

// listsLike packs lists that must form the same groups as those that they go with.
func (p *packer) listsLike(groups offsets, lists [][][]byte) C.pairwarp_column {
	column, own := p.lists(lists)
	same := len(own) == len(groups)
	for i := 0; same && i < len(own); i++ {
		same = own[i] == groups[i]
	}
	if !same {
		p.fail("lists that go together differ in length")
	}
	return column
}

func (p *packer) indexLists(lists [][]uint64) (C.pairwarp_indices, offsets) {
	indices, groups := flatten(p, lists)
	return rawIndices(indices), groups
}

// refuseNUL fails for a text that C would cut short.
func (p *packer) refuseNUL(text string) {
	if strings.ContainsRune(text, 0) {
		p.fail("a name or a tag has a NUL byte")
	}
}

func (p *packer) text(text string) *C.char {
	p.refuseNUL(text)
	return (*C.char)(first(append([]byte(text), 0)))
}

func first[T any](items []T) unsafe.Pointer {
	if len(items) == 0 {
		return nil
	}
	return unsafe.Pointer(&items[0])
}

// The next two copy their slices, since cgo panics at one that lies in a struct beside a pointer.

func rawBytes(bytes []byte) C.pairwarp_bytes {
	bytes = append([]byte(nil), bytes...)
	return C.pairwarp_bytes{data: (*C.uint8_t)(first(bytes)), size: C.size_t(len(bytes))}
}

func rawIndices(indices []uint64) C.pairwarp_indices {
	indices = append([]uint64(nil), indices...)
	return C.pairwarp_indices{data: (*C.uint64_t)(first(indices)), count: C.size_t(len(indices))}
}

func output[T ~uint8](bytes []T) C.pairwarp_output {
	return C.pairwarp_output{data: (*C.uint8_t)(first(bytes)), size: C.size_t(len(bytes))}
}
