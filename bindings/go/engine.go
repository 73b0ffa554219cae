package pairwarp

// #include <pairwarp/pairwarp.h>
import "C"

import "context"

// An Engine does pairing checks and sums on one curve. Every point is checked for membership in
// its subgroup. Nothing is constant-time: use no secret scalar.
type Engine struct{ owned *handle[engine] }

type engine struct{ raw *C.pairwarp_engine }

func (o engine) free() { C.pairwarp_engine_free(o.raw) }

func (o engine) withProgress(derived *engine, progress C.pairwarp_progress, why *cError) cOutcome {
	return C.pairwarp_engine_with_progress(&derived.raw, o.raw, progress, why)
}

func (e *Engine) handle() *handle[engine] {
	if e == nil {
		return nil
	}
	return e.owned
}

// Close frees the library's object, once the calls that are under way have ended. Later calls
// return [ErrClosed]. The garbage collector closes what is left open.
func (e *Engine) Close() { e.handle().close() }

func (o engine) g1Size() C.size_t { return C.pairwarp_g1_size(o.raw) }
func (o engine) g2Size() C.size_t { return C.pairwarp_g2_size(o.raw) }

// NewEngine takes a curve such as "bls12-381" or "bn254", and the encoding "zcash", "evm",
// "affine", or "" for the curve's default.
func NewEngine(curve, encoding string, options Options) (*Engine, error) {
	var s settings
	defer s.free()
	name, format, where := s.text(curve), s.optional(encoding), s.options(options)
	h, err := newHandle(&s.packer, func(made *engine, why *cError) cOutcome {
		return C.pairwarp_engine_new(&made.raw, name, format, where, why)
	})
	if err != nil {
		return nil, err
	}
	return &Engine{h}, nil
}

// PairingCheck checks that each row's product of pairings is one. A row of no pairs is an error.
func (e *Engine) PairingCheck(ctx context.Context, g1, g2 [][][]byte) (Verdicts, error) {
	var p packer
	left, groups := p.lists(g1)
	right := p.listsLike(groups, g2)
	for _, row := range g1 {
		if len(row) == 0 {
			p.fail("a row has no pairs")
		}
	}
	return check(ctx, e.handle(), &p, groups.count(), func(o engine, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_pairing_check(o.raw, left, right, groups.raw(), statuses, why)
	})
}

// G1Sum returns the sum of each list of points. That of an empty list is infinity.
func (e *Engine) G1Sum(ctx context.Context, terms [][][]byte) ([][]byte, error) {
	var p packer
	column, groups := p.lists(terms)
	return points(ctx, e.handle(), &p, perPoint(groups, engine.g1Size), func(o engine, results, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_g1_sum(o.raw, column, groups.raw(), 0, results, statuses, why)
	})
}

// G2Sum is the same in G2.
func (e *Engine) G2Sum(ctx context.Context, terms [][][]byte) ([][]byte, error) {
	var p packer
	column, groups := p.lists(terms)
	return points(ctx, e.handle(), &p, perPoint(groups, engine.g2Size), func(o engine, results, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_g2_sum(o.raw, column, groups.raw(), 0, results, statuses, why)
	})
}

// G1MSM returns the sum of each list of multiples. Scalars are big-endian, and as wide as the
// order r.
func (e *Engine) G1MSM(ctx context.Context, scalars, bases [][][]byte) ([][]byte, error) {
	var p packer
	column, groups := p.lists(bases)
	factors := p.listsLike(groups, scalars)
	return points(ctx, e.handle(), &p, perPoint(groups, engine.g1Size), func(o engine, results, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_g1_msm(o.raw, factors, column, groups.raw(), 0, results, statuses, why)
	})
}

// G2MSM is the same in G2.
func (e *Engine) G2MSM(ctx context.Context, scalars, bases [][][]byte) ([][]byte, error) {
	var p packer
	column, groups := p.lists(bases)
	factors := p.listsLike(groups, scalars)
	return points(ctx, e.handle(), &p, perPoint(groups, engine.g2Size), func(o engine, results, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_g2_msm(o.raw, factors, column, groups.raw(), 0, results, statuses, why)
	})
}
