package pairwarp

// #include <pairwarp/pairwarp.h>
import "C"

import (
	"runtime"
	"sync"
)

// An object is one of the library's. Its methods wrap the C functions for its type.
type object interface{ free() }

// A handle owns an object, and frees it once it is closed and no call uses it.
type handle[T object] struct {
	object T
	mutex  sync.Mutex // guards what follows
	users  int
	closed bool
}

// newHandle runs a constructor, unless packing its arguments failed.
func newHandle[T object](p *packer, construct func(*T, *C.pairwarp_error) C.pairwarp_outcome) (*handle[T], error) {
	if p.err != nil {
		return nil, p.err
	}
	var made T
	var why C.pairwarp_error
	if err := asError(construct(&made, &why), &why); err != nil {
		return nil, err
	}
	return own(made), nil
}

func own[T object](made T) *handle[T] {
	h := &handle[T]{object: made}
	runtime.SetFinalizer(h, (*handle[T]).close)
	return h
}

// use keeps the object alive while body runs. The handle may be nil.
func (h *handle[T]) use(body func(T) error) error {
	if h == nil || !h.acquire() {
		return ErrClosed
	}
	defer h.release()
	return body(h.object)
}

func (h *handle[T]) acquire() bool {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if !h.closed {
		h.users++
	}
	return !h.closed
}

func (h *handle[T]) release() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.users--; h.closed && h.users == 0 {
		h.object.free()
	}
}

// close never waits for a call, so a progress callback may call it.
func (h *handle[T]) close() {
	_ = h.use(func(T) error { // ErrClosed leaves nothing to do
		h.mutex.Lock()
		defer h.mutex.Unlock()
		h.closed = true
		return nil
	})
}
