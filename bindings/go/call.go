package pairwarp

// #include <pairwarp/pairwarp.h>
import "C"

import "context"

// Shorter names for what every call ends with.
type (
	cOutput  = C.pairwarp_output
	cError   = C.pairwarp_error
	cOutcome = C.pairwarp_outcome
)

// A worker is an object whose calls can report their progress.
type worker[T any] interface {
	object
	withProgress(derived *T, progress C.pairwarp_progress, why *cError) cOutcome
}

// run calls function under ctx, unless packing its arguments failed. It returns the message that
// the function left.
func run[T worker[T]](ctx context.Context, h *handle[T], p *packer, function func(T, *cError) cOutcome) (string, error) {
	if p.err != nil {
		return "", p.err
	}
	if ctx == nil {
		return "", misuse("the context is nil")
	}
	if err := ctx.Err(); err != nil {
		return "", err
	}
	var why cError
	err := h.use(func(self T) error {
		w := newWatcher(ctx)
		if w == nil {
			return asError(function(self, &why), &why)
		}
		var outcome cOutcome
		w.watch(func(progress C.pairwarp_progress) {
			var watched T
			if outcome = self.withProgress(&watched, progress, &why); outcome == C.PAIRWARP_OK {
				defer watched.free()
				outcome = function(watched, &why)
			}
		})
		if err := ctx.Err(); err != nil && outcome == C.PAIRWARP_ERROR_CANCELLED {
			return err
		}
		return asError(outcome, &why)
	})
	return message(&why), err
}

// check runs a function that writes a status for each of some rows.
func check[T worker[T]](ctx context.Context, h *handle[T], p *packer, rows int, function func(T, cOutput, *cError) cOutcome) (Verdicts, error) {
	verdicts := make(Verdicts, rows)
	_, err := run(ctx, h, p, func(self T, why *cError) cOutcome {
		return function(self, output(verdicts), why)
	})
	if err != nil {
		return nil, err
	}
	return verdicts, nil
}

// A shape tells what a function that returns points writes.
type shape[T any] struct {
	lists    int // one point for each
	width    func(T) C.size_t
	statuses int
	listOf   func(status int) int
}

// perList is the shape of a function that writes a status for each list.
func perList[T any](groups offsets, width func(T) C.size_t) shape[T] {
	return shape[T]{groups.count(), width, groups.count(), func(list int) int { return list }}
}

// perPoint is that of one that writes a status for each point that it is given.
func perPoint[T any](groups offsets, width func(T) C.size_t) shape[T] {
	return shape[T]{groups.count(), width, int(groups[groups.count()]), groups.listOf}
}

// widestPoint is the bytes of a point of G2 on BN638.
const widestPoint = 320

// points runs a function that writes points and statuses.
func points[T worker[T]](ctx context.Context, h *handle[T], p *packer, s shape[T], function func(T, cOutput, cOutput, *cError) cOutcome) ([][]byte, error) {
	var bytes []byte
	var width int
	if s.lists > mostBytes/widestPoint {
		p.fail("the result may take over 4 GiB: split the batch")
	}
	statuses := make(Verdicts, s.statuses)
	fault, err := run(ctx, h, p, func(self T, why *cError) cOutcome {
		width = int(s.width(self))
		bytes = make([]byte, s.lists*width)
		return function(self, output(bytes), output(statuses), why)
	})
	if err != nil {
		return nil, err
	}
	var bad []int
	for i, status := range statuses {
		if status != Valid && (bad == nil || bad[len(bad)-1] != s.listOf(i)) {
			bad = append(bad, s.listOf(i))
		}
	}
	if bad != nil {
		return nil, &InvalidPointsError{Rows: bad, Message: fault}
	}
	each := make([][]byte, s.lists)
	for i := range each {
		each[i], bytes = bytes[:width:width], bytes[width:]
	}
	return each, nil
}
