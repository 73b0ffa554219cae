package pairwarp

// #include <stdlib.h>
// #include <pairwarp/pairwarp.h>
// extern int pairwarpGoReport(void*, size_t, size_t);
import "C"

import (
	"context"
	"runtime"
	"runtime/cgo"
	"unsafe"
)

type progressKey struct{}

// WithProgress returns a context whose calls tell report of their progress: as work completes, and
// about every 50 ms even if none has. To end a call, cancel its context. A panic in report ends the
// call too, and goes on in the caller once the library has returned.
func WithProgress(ctx context.Context, report func(done, total int)) context.Context {
	return context.WithValue(ctx, progressKey{}, report)
}

// A watcher hears the progress of one call.
type watcher struct {
	ctx    context.Context
	report func(done, total int) // or nil

	unwound  bool // by a panic or by runtime.Goexit
	panicked any
}

// newWatcher is nil if ctx has no use for one.
func newWatcher(ctx context.Context) *watcher {
	report, _ := ctx.Value(progressKey{}).(func(done, total int))
	if report == nil && ctx.Done() == nil {
		return nil
	}
	return &watcher{ctx: ctx, report: report}
}

// hear runs the caller's code on a goroutine of its own. On this one, runtime.Goexit could not be
// stopped from unwinding the library's frames while its threads still use them.
func (w *watcher) hear(done, total int) (goOn bool) {
	heard := make(chan struct{})
	go func() {
		defer close(heard)
		defer func() { w.panicked = recover() }()
		w.unwound = true
		if w.report != nil {
			w.report(done, total)
		}
		goOn = w.ctx.Err() == nil
		w.unwound = false
	}()
	<-heard
	return goOn
}

// watch lends body a callback to w. Afterwards, it goes on with whatever unwound that callback.
func (w *watcher) watch(body func(C.pairwarp_progress)) {
	// The library keeps the context between two calls, so it must not be in Go's memory.
	id := (*cgo.Handle)(C.malloc(C.size_t(unsafe.Sizeof(cgo.Handle(0)))))
	defer C.free(unsafe.Pointer(id))
	*id = cgo.NewHandle(w)
	defer id.Delete()

	body(C.pairwarp_progress{report: (*[0]byte)(C.pairwarpGoReport), context: unsafe.Pointer(id)})
	if w.panicked != nil {
		panic(w.panicked)
	}
	if w.unwound {
		runtime.Goexit()
	}
}

//export pairwarpGoReport
func pairwarpGoReport(id unsafe.Pointer, done, total C.size_t) C.int {
	if (*cgo.Handle)(id).Value().(*watcher).hear(int(done), int(total)) {
		return 0
	}
	return 1
}
