package pairwarp_test

import (
	"context"
	"encoding/binary"
	"encoding/hex"
	"os"
	"reflect"
	"strings"
	"testing"

	"pairwarp"
)

type column = [][]byte

// A testCase is a line of the file that PAIRWARP_CASES names. ../check/README.md has the format.
type testCase struct {
	call, subject string
	expected      column
	columns       []column
}

var (
	background = context.Background()
	cases      = readCases()
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func readCases() (cases []testCase) {
	path := os.Getenv("PAIRWARP_CASES")
	if path == "" {
		panic("run these tests with make bindings-check")
	}
	for _, line := range strings.Split(strings.TrimSpace(string(must(os.ReadFile(path)))), "\n") {
		fields := strings.Split(line, " ")
		columns := make([]column, len(fields)-2)
		for i, field := range fields[2:] {
			for _, row := range strings.Split(strings.TrimSuffix(field, ","), ",") {
				columns[i] = append(columns[i], must(hex.DecodeString(row)))
			}
		}
		cases = append(cases, testCase{fields[0], fields[1], columns[0], columns[1:]})
	}
	return cases
}

func newVerifier(scheme string) *pairwarp.Verifier {
	return must(pairwarp.NewVerifier(scheme, pairwarp.Suite{}, pairwarp.Options{}))
}

func newProofVerifier() *pairwarp.ProofVerifier {
	return must(pairwarp.NewProofVerifier(0, pairwarp.Options{}))
}

func newEngine(curve string) *pairwarp.Engine {
	return must(pairwarp.NewEngine(curve, "", pairwarp.Options{}))
}

func numbers(rows column) (values []uint64) {
	for _, row := range rows {
		values = append(values, binary.BigEndian.Uint64(row))
	}
	return values
}

func split[T any](sizes column, items []T) (lists [][]T) {
	for _, size := range numbers(sizes) {
		lists, items = append(lists, items[:size]), items[size:]
	}
	return lists
}

func (t testCase) verifier() *pairwarp.Verifier { return newVerifier(t.subject) }
func (t testCase) lists(i int) []column         { return split(t.columns[0], t.columns[i]) }
func (t testCase) indices() [][]uint64          { return split(t.columns[0], numbers(t.columns[1])) }

func (t testCase) keys() *pairwarp.KeySet {
	return must(t.verifier().LoadKeys(background, nil, t.columns[len(t.columns)-1]))
}

func (t testCase) judge(ctx context.Context) (pairwarp.Verdicts, error) {
	c := t.columns
	switch t.call {
	case "verify":
		return t.verifier().Verify(ctx, c[0], c[1], c[2])
	case "pop_verify":
		return t.verifier().PopVerify(ctx, c[0], c[1])
	case "aggregate_verify":
		return t.verifier().AggregateVerify(ctx, t.lists(1), t.lists(2), c[3])
	case "fast_aggregate_verify":
		return t.verifier().FastAggregateVerify(ctx, t.lists(1), c[2], c[3])
	case "key_set_statuses":
		return must(t.verifier().LoadProvenKeys(ctx, nil, c[0], c[1])).Verdicts()
	case "verify_indexed":
		return t.verifier().VerifyIndexed(ctx, t.keys(), numbers(c[0]), c[1], c[2])
	case "aggregate_verify_indexed":
		return t.verifier().AggregateVerifyIndexed(ctx, t.keys(), t.indices(), t.lists(2), c[3])
	case "fast_aggregate_verify_indexed":
		return t.verifier().FastAggregateVerifyIndexed(ctx, t.keys(), t.indices(), c[2], c[3])
	case "groth16_verify":
		k := c[0]
		key := pairwarp.Groth16Key{Curve: t.subject, Alpha: k[0], Beta: k[1], Gamma: k[2], Delta: k[3], IC: k[4:]}
		return newProofVerifier().Groth16(ctx, key, c[1], c[2], c[3], c[4])
	case "kzg_verify":
		return newProofVerifier().KZG(ctx, c[0], c[1], c[2], c[3])
	case "kzg_verify_with_setup":
		return newProofVerifier().KZGWithSetup(ctx, c[0][0], c[1], c[2], c[3], c[4])
	case "kzg_verify_blobs":
		return newProofVerifier().KZGBlobs(ctx, c[0], c[1], c[2])
	case "kzg_verify_cells":
		return newProofVerifier().KZGCells(ctx, c[0], numbers(c[1]), c[2], c[3])
	case "evm_pairing_check":
		return newProofVerifier().EVMPairingCheck(ctx, t.subject, c[0])
	case "pairing_check":
		return newEngine(t.subject).PairingCheck(ctx, t.lists(1), t.lists(2))
	}
	panic("an unknown call: " + t.call)
}

func (t testCase) answer(ctx context.Context) (column, error) {
	switch t.call {
	case "aggregate_signatures":
		return t.verifier().AggregateSignatures(ctx, t.lists(1))
	case "aggregate_pubkeys":
		return t.verifier().AggregatePubkeys(ctx, t.lists(1))
	case "aggregate_pubkeys_indexed":
		return t.verifier().AggregatePubkeysIndexed(ctx, t.keys(), t.indices())
	case "recover":
		return t.verifier().Recover(ctx, t.lists(1), t.lists(2))
	case "g1_sum":
		return newEngine(t.subject).G1Sum(ctx, t.lists(1))
	case "g2_sum":
		return newEngine(t.subject).G2Sum(ctx, t.lists(1))
	case "g1_msm":
		return newEngine(t.subject).G1MSM(ctx, t.lists(1), t.lists(2))
	case "g2_msm":
		return newEngine(t.subject).G2MSM(ctx, t.lists(1), t.lists(2))
	}
	verdicts, err := t.judge(ctx)
	flags := make(column, len(verdicts))
	for row, status := range verdicts {
		if flags[row] = []byte{0}; status == pairwarp.Valid {
			flags[row][0] = 1
		}
	}
	return flags, err
}

// Every call gives the answers of blst and of the public vectors, and reports its progress.
func TestCases(t *testing.T) {
	for _, c := range cases {
		heard := false
		got, err := c.answer(pairwarp.WithProgress(background, func(int, int) { heard = true }))
		if err != nil || !heard || !reflect.DeepEqual(got, c.expected) {
			t.Errorf("%s %s: got %x, error %v, progress %t", c.call, c.subject, got, err, heard)
		}
	}
}
