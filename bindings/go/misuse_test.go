package pairwarp_test

// Nothing that safe code can do crashes the process or reads as valid.

import (
	"context"
	"errors"
	"math"
	"reflect"
	"runtime"
	"sync"
	"testing"

	"pairwarp"
)

// The first two rows of the first case are valid.
var (
	pubkeys    = cases[0].columns[0][:2]
	messages   = cases[0].columns[1][:2]
	signatures = cases[0].columns[2][:2]
	ethereum   = newVerifier("ethereum")
)

func verify(ctx context.Context, v *pairwarp.Verifier) (pairwarp.Verdicts, error) {
	return v.Verify(ctx, pubkeys, messages, signatures)
}

// fails returns a check that a call gives this error, and no result with it.
func fails(t *testing.T, want error) func(any, error) {
	return func(result any, err error) {
		t.Helper()
		if !errors.Is(err, want) || !reflect.ValueOf(result).IsNil() {
			t.Errorf("got %v and %v, not %v", result, err, want)
		}
	}
}

// judges returns a check that a call gives these statuses.
func judges(t *testing.T, want ...pairwarp.Status) func(pairwarp.Verdicts, error) {
	return func(got pairwarp.Verdicts, err error) {
		t.Helper()
		if err != nil || !reflect.DeepEqual(got, append(pairwarp.Verdicts{}, want...)) {
			t.Errorf("got %v and %v, not %v", got, err, want)
		}
	}
}

func passes(t *testing.T) func(pairwarp.Verdicts, error) {
	return judges(t, pairwarp.Valid, pairwarp.Valid)
}

func TestNothingIsNotAllValid(t *testing.T) {
	for _, verdicts := range []pairwarp.Verdicts{
		nil,
		make(pairwarp.Verdicts, 1),
		must(ethereum.Verify(background, nil, nil, nil)),
		must(ethereum.Verify(background, column{nil}, column{nil}, column{nil})),
		must(ethereum.FastAggregateVerify(background, nil, nil, nil)),
		must(must(ethereum.LoadKeys(background, nil, nil)).Verdicts()),
		must(newProofVerifier().KZGCells(background, nil, nil, nil, nil)),
		must(newEngine("bn254").PairingCheck(background, nil, nil)),
	} {
		if verdicts.AllValid() {
			t.Errorf("%v is all valid", verdicts)
		}
	}
	refused := fails(t, pairwarp.ErrArgument)
	refused(newEngine("bn254").PairingCheck(background, []column{nil}, []column{nil}))
	refused(newProofVerifier().KZGWithSetup(background, nil, nil, nil, nil, nil))
	refused(newProofVerifier().Groth16(background, pairwarp.Groth16Key{}, nil, nil, nil, nil))
}

func TestLengthsThatDisagree(t *testing.T) {
	refused := fails(t, pairwarp.ErrArgument)
	refused(ethereum.Verify(background, pubkeys[:1], messages, signatures))
	refused(ethereum.Verify(background, pubkeys, messages, nil))
	refused(ethereum.LoadProvenKeys(background, nil, pubkeys, nil))
	// Regrouped like the keys, these messages would be valid.
	lists := []column{pubkeys[:1], pubkeys[1:]}
	refused(ethereum.AggregateVerify(background, lists, []column{messages, nil}, signatures))
}

func TestRowsThatAddUpToMoreThanMemory(t *testing.T) {
	row, rows, lists := make([]byte, 1<<22), make(column, 1<<18), make([]column, 1<<18)
	for i := range rows {
		rows[i], lists[i] = row, rows
	}
	fails(t, pairwarp.ErrArgument)(ethereum.Verify(background, rows, rows, rows))
	fails(t, pairwarp.ErrArgument)(ethereum.AggregatePubkeys(background, lists))
}

func TestSettingsReachTheLibraryWhole(t *testing.T) {
	const tag = "BLS_SIG_BLS12381G2_XMD:SHA-256_SSWU_RO_POP_"
	filecoin := func(dst, device string) (*pairwarp.Verifier, error) {
		return pairwarp.NewVerifier("filecoin", pairwarp.Suite{DST: dst}, pairwarp.Options{Device: device})
	}
	passes(t)(verify(background, must(filecoin(tag, "cpu"))))
	judges(t, pairwarp.Mismatch, pairwarp.Mismatch)(verify(background, must(filecoin("", ""))))
	fails(t, pairwarp.ErrArgument)(filecoin(tag+"\x00more", ""))
	fails(t, pairwarp.ErrDevice)(filecoin("", "cuda:99"))
}

func TestKeySets(t *testing.T) {
	first := must(ethereum.LoadKeys(background, nil, pubkeys[:1]))
	keys := must(ethereum.LoadKeys(background, first, pubkeys[1:]))
	first.Close()
	byIndex := func(keys *pairwarp.KeySet, a, b uint64) (pairwarp.Verdicts, error) {
		// A slice that shares an allocation with a pointer, which cgo would not pass.
		held := &struct {
			*pairwarp.KeySet
			indices [2]uint64
		}{keys, [2]uint64{a, b}}
		return ethereum.VerifyIndexed(background, held.KeySet, held.indices[:], messages, signatures)
	}
	passes(t)(byIndex(keys, 0, 1))
	judges(t, pairwarp.UnknownKey, pairwarp.UnknownKey)(byIndex(keys, 2, math.MaxUint64))
	for _, absent := range []*pairwarp.KeySet{first, nil, {}} {
		fails(t, pairwarp.ErrClosed)(byIndex(absent, 0, 1))
		fails(t, pairwarp.ErrClosed)(absent.Verdicts())
	}
	fails(t, pairwarp.ErrClosed)(ethereum.LoadKeys(background, first, pubkeys))
}

func TestBadPointsNameTheirLists(t *testing.T) {
	_, err := newEngine("bls12-381").G1Sum(background, []column{pubkeys, nil, {{1}, {2}}, pubkeys})
	var bad *pairwarp.InvalidPointsError
	if !errors.As(err, &bad) || !reflect.DeepEqual(bad.Rows, []int{2}) || bad.Message == "" {
		t.Errorf("got %#v", err)
	}
}

func TestHandlesThatAreNotOpen(t *testing.T) {
	closed := newVerifier("ethereum")
	copied := *closed
	closed.Close()
	for _, absent := range []*pairwarp.Verifier{closed, &copied, nil, {}} {
		absent.Close()
		fails(t, pairwarp.ErrClosed)(verify(background, absent))
		fails(t, pairwarp.ErrClosed)(absent.AggregatePubkeys(background, []column{pubkeys}))
	}
	fails(t, pairwarp.ErrArgument)(verify(nil, ethereum))
}

func TestClosingUnderSharedCalls(t *testing.T) {
	shared := newVerifier("ethereum")
	var started, ended sync.WaitGroup
	started.Add(4)
	ended.Add(4)
	for i := 0; i < 4; i++ {
		var once sync.Once
		go func() {
			defer ended.Done()
			passes(t)(verify(pairwarp.WithProgress(background, func(int, int) {
				once.Do(started.Done)
				started.Wait()
				shared.Close()
				runtime.GC()
			}), shared))
		}()
	}
	ended.Wait()
	fails(t, pairwarp.ErrClosed)(verify(background, shared))
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(background)
	defer cancel()
	passes(t)(verify(ctx, ethereum))
	fails(t, context.Canceled)(verify(pairwarp.WithProgress(ctx, func(int, int) { cancel() }), ethereum))
	fails(t, context.Canceled)(verify(ctx, ethereum))
}

func TestCallbacksThatDoNotReturn(t *testing.T) {
	for want, leave := range map[any]func(){7: func() { panic(7) }, nil: runtime.Goexit} {
		leave, recovered := leave, make(chan any)
		go func() {
			defer func() { recovered <- recover() }()
			verdicts, err := verify(pairwarp.WithProgress(background, func(int, int) { leave() }), ethereum)
			t.Errorf("the call returned %v and %v", verdicts, err)
		}()
		if got := <-recovered; got != want {
			t.Errorf("recovered %v, not %v", got, want)
		}
		passes(t)(verify(background, ethereum))
	}
}
