package pairwarp

// #include <pairwarp/pairwarp.h>
import "C"

import "context"

// A Verifier checks and aggregates BLS signatures. Points are compressed on BLS12-381, and in
// EIP-197's encoding on BN254. Every one is checked for membership in its subgroup.
type Verifier struct{ owned *handle[verifier] }

type verifier struct{ raw *C.pairwarp_verifier }

func (o verifier) free() { C.pairwarp_verifier_free(o.raw) }

func (o verifier) withProgress(derived *verifier, progress C.pairwarp_progress, why *cError) cOutcome {
	return C.pairwarp_verifier_with_progress(&derived.raw, o.raw, progress, why)
}

func (v *Verifier) handle() *handle[verifier] {
	if v == nil {
		return nil
	}
	return v.owned
}

// Close frees the library's object, once the calls that are under way have ended. Later calls
// return [ErrClosed]. The garbage collector closes what is left open.
func (v *Verifier) Close() { v.handle().close() }

func (o verifier) pubkeySize() C.size_t    { return C.pairwarp_pubkey_size(o.raw) }
func (o verifier) signatureSize() C.size_t { return C.pairwarp_signature_size(o.raw) }

// NewVerifier takes the scheme "min-pk-basic", "min-pk-aug", "min-pk-pop", the same with
// "min-sig", "bn254-keccak", "bn254-increment", or an alias such as "ethereum".
func NewVerifier(scheme string, suite Suite, options Options) (*Verifier, error) {
	var s settings
	defer s.free()
	name, changes, where := s.text(scheme), s.suite(suite), s.options(options)
	flags := flagIf(suite.AllowUncompressed, C.PAIRWARP_ALLOW_UNCOMPRESSED)
	h, err := newHandle(&s.packer, func(made *verifier, why *cError) cOutcome {
		return C.pairwarp_verifier_new_with_flags(&made.raw, name, changes, where, flags, why)
	})
	if err != nil {
		return nil, err
	}
	return &Verifier{h}, nil
}

// Verify checks one signature a row, by one key on one message.
func (v *Verifier) Verify(ctx context.Context, pubkeys, messages, signatures [][]byte) (Verdicts, error) {
	var p packer
	keys, texts, signed := p.column(pubkeys), p.column(messages), p.column(signatures)
	return check(ctx, v.handle(), &p, len(signatures), func(o verifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_verify(o.raw, keys, texts, signed, statuses, why)
	})
}

// PopVerify checks proofs of possession. Only in the "pop" schemes.
func (v *Verifier) PopVerify(ctx context.Context, pubkeys, proofs [][]byte) (Verdicts, error) {
	var p packer
	keys, signed := p.column(pubkeys), p.column(proofs)
	return check(ctx, v.handle(), &p, len(proofs), func(o verifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_pop_verify(o.raw, keys, signed, statuses, why)
	})
}

// AggregateVerify checks one signature a row, on a message for each of the row's keys. It is an
// error if a row has more keys than messages, or fewer.
func (v *Verifier) AggregateVerify(ctx context.Context, pubkeys, messages [][][]byte, signatures [][]byte) (Verdicts, error) {
	var p packer
	keys, groups := p.lists(pubkeys)
	texts, signed := p.listsLike(groups, messages), p.column(signatures)
	return check(ctx, v.handle(), &p, len(signatures), func(o verifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_aggregate_verify(o.raw, keys, texts, groups.raw(), signed, statuses, why)
	})
}

// FastAggregateVerify checks one signature a row, by all the row's keys on one message. Only in
// the "pop" schemes and "bn254-increment", and sound only if each key's proof has been checked.
func (v *Verifier) FastAggregateVerify(ctx context.Context, pubkeys [][][]byte, messages, signatures [][]byte) (Verdicts, error) {
	var p packer
	keys, groups := p.lists(pubkeys)
	texts, signed := p.column(messages), p.column(signatures)
	return check(ctx, v.handle(), &p, len(signatures), func(o verifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_fast_aggregate_verify(o.raw, keys, groups.raw(), texts, signed, statuses, why)
	})
}

// AggregateSignatures returns the sum of each list. An empty list is an error.
func (v *Verifier) AggregateSignatures(ctx context.Context, signatures [][][]byte) ([][]byte, error) {
	var p packer
	signed, groups := p.lists(signatures)
	return points(ctx, v.handle(), &p, perList(groups, verifier.signatureSize), func(o verifier, results, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_aggregate_signatures(o.raw, signed, groups.raw(), results, statuses, why)
	})
}

// AggregatePubkeys returns the sum of each list. An empty list is an error. Only in the schemes
// that have [Verifier.FastAggregateVerify].
func (v *Verifier) AggregatePubkeys(ctx context.Context, pubkeys [][][]byte) ([][]byte, error) {
	var p packer
	keys, groups := p.lists(pubkeys)
	return points(ctx, v.handle(), &p, perList(groups, verifier.pubkeySize), func(o verifier, results, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_aggregate_pubkeys(o.raw, keys, groups.raw(), results, statuses, why)
	})
}

// Recover returns a threshold signature from each list of up to 4,096 shares. Each share has an id
// of 32 big-endian bytes. Those of a list must differ, and lie in [1, r).
func (v *Verifier) Recover(ctx context.Context, shares, ids [][][]byte) ([][]byte, error) {
	var p packer
	signed, groups := p.lists(shares)
	signers := p.listsLike(groups, ids)
	return points(ctx, v.handle(), &p, perList(groups, verifier.signatureSize), func(o verifier, results, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_recover(o.raw, signed, signers, groups.raw(), results, statuses, why)
	})
}
