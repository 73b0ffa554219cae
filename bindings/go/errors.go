package pairwarp

// #include <pairwarp/pairwarp.h>
import "C"

import (
	"errors"
	"fmt"
)

// The kinds of error, for [errors.Is]. After an error, nothing is known about any row's validity.
var (
	ErrArgument = errors.New("pairwarp: bad argument") // such as slices of different lengths
	ErrDevice   = errors.New("pairwarp: device failure")
	ErrMemory   = errors.New("pairwarp: out of memory")
	ErrInternal = errors.New("pairwarp: internal error")
	ErrClosed   = errors.New("pairwarp: the handle is closed, or was never made")
)

// InvalidPointsError reports bad points, in a call that returns points and not verdicts.
type InvalidPointsError struct {
	Rows    []int  // the lists that have a bad point, in ascending order
	Message string // the fault of the first bad point
}

func (e *InvalidPointsError) Error() string { return "pairwarp: " + e.Message }

func misuse(message string) error { return fmt.Errorf("%w: %s", ErrArgument, message) }

func message(why *C.pairwarp_error) string { return C.GoString(&why.message[0]) }

// asError is nil if the call ran to its end, whatever it found.
func asError(outcome C.pairwarp_outcome, why *C.pairwarp_error) error {
	switch outcome {
	case C.PAIRWARP_OK, C.PAIRWARP_NOT_ALL_VALID:
		return nil
	case C.PAIRWARP_ERROR_ARGUMENT:
		return misuse(message(why))
	case C.PAIRWARP_ERROR_DEVICE:
		return fmt.Errorf("%w: %s", ErrDevice, message(why))
	case C.PAIRWARP_ERROR_MEMORY:
		return ErrMemory
	default:
		return fmt.Errorf("%w: %s", ErrInternal, message(why))
	}
}
