package pairwarp

// #include <pairwarp/pairwarp.h>
import "C"

import "fmt"

// Status is a row's first fault, in argument order. Its zero value is no status, and is not valid.
type Status uint8

// The statuses. Mismatch is a well-formed row whose equation fails.
const (
	Valid            Status = C.PAIRWARP_STATUS_VALID
	Mismatch         Status = C.PAIRWARP_STATUS_MISMATCH
	BadLength        Status = C.PAIRWARP_STATUS_BAD_LENGTH
	BadEncoding      Status = C.PAIRWARP_STATUS_BAD_ENCODING
	NotOnCurve       Status = C.PAIRWARP_STATUS_NOT_ON_CURVE
	NotInSubgroup    Status = C.PAIRWARP_STATUS_NOT_IN_SUBGROUP
	Infinity         Status = C.PAIRWARP_STATUS_INFINITY
	Empty            Status = C.PAIRWARP_STATUS_EMPTY
	DuplicateMessage Status = C.PAIRWARP_STATUS_DUPLICATE_MESSAGE
	UnknownKey       Status = C.PAIRWARP_STATUS_UNKNOWN_KEY
	Inconsistent     Status = C.PAIRWARP_STATUS_INCONSISTENT
	Unusable         Status = C.PAIRWARP_STATUS_UNUSABLE
)

var statusNames = map[Status]string{
	Valid:            "valid",
	Mismatch:         "mismatch",
	BadLength:        "bad length",
	BadEncoding:      "bad encoding",
	NotOnCurve:       "not on the curve",
	NotInSubgroup:    "not in the subgroup",
	Infinity:         "infinity",
	Empty:            "empty",
	DuplicateMessage: "duplicate message",
	UnknownKey:       "unknown key",
	Inconsistent:     "inconsistent",
	Unusable:         "unusable",
}

func (s Status) String() string {
	if name, known := statusNames[s]; known {
		return name
	}
	return fmt.Sprintf("Status(%d)", uint8(s))
}

// Verdicts has a status for each row of a check. That a check returned no error says nothing of
// its rows.
type Verdicts []Status

// AllValid reports whether there are rows, and all are valid. It is false for the Verdicts that
// come with an error.
func (v Verdicts) AllValid() bool {
	for _, status := range v {
		if status != Valid {
			return false
		}
	}
	return len(v) > 0
}
