package pairwarp

/*
#include <pairwarp/pairwarp.h>
#include <stdbool.h>

// cgo passes a column by value, but not by address: it points into Go's memory.
static pairwarp_outcome load_keys(pairwarp_key_set** keys, const pairwarp_verifier* verifier,
                                  const pairwarp_key_set* earlier, pairwarp_column pubkeys,
                                  pairwarp_column proofs, bool proven, pairwarp_error* error) {
    return pairwarp_key_set_new(keys, verifier, earlier, pubkeys, proven ? &proofs : NULL, error);
}
*/
import "C"

import "context"

// A KeySet has public keys that were checked once, and that stay on the devices which use them. It
// never changes, and serves any [Verifier] of the scheme that loaded it.
type KeySet struct{ owned *handle[keySet] }

type keySet struct{ raw *C.pairwarp_key_set }

func (o keySet) free() { C.pairwarp_key_set_free(o.raw) }

func (k *KeySet) handle() *handle[keySet] {
	if k == nil {
		return nil
	}
	return k.owned
}

// Close frees the library's object, once the calls that are under way have ended. Later calls
// return [ErrClosed]. The garbage collector closes what is left open.
func (k *KeySet) Close() { k.handle().close() }

// borrow keeps the set alive as an argument of another object's call, until release.
func (k *KeySet) borrow(p *packer) (set *C.pairwarp_key_set, release func()) {
	h := k.handle()
	if h == nil || !h.acquire() {
		p.err = ErrClosed
		return nil, func() {}
	}
	return h.object.raw, h.release
}

// Verdicts returns each key's status. A row that names a bad key gets that key's status.
func (k *KeySet) Verdicts() (Verdicts, error) {
	var verdicts Verdicts
	err := k.handle().use(func(o keySet) error {
		var why cError
		verdicts = make(Verdicts, C.pairwarp_key_set_size(o.raw))
		return asError(C.pairwarp_key_set_statuses(o.raw, 0, output(verdicts), &why), &why)
	})
	if err != nil {
		return nil, err
	}
	return verdicts, nil
}

// LoadKeys returns a set of the keys of earlier, which may be nil, and then pubkeys. A bad key
// keeps its place.
func (v *Verifier) LoadKeys(ctx context.Context, earlier *KeySet, pubkeys [][]byte) (*KeySet, error) {
	return v.load(ctx, earlier, pubkeys, nil, false)
}

// LoadProvenKeys is [Verifier.LoadKeys], but a new key is good only if its proof of possession is.
// The keys of earlier are not checked again. A set that began with proofs can be extended only with
// proofs.
func (v *Verifier) LoadProvenKeys(ctx context.Context, earlier *KeySet, pubkeys, proofs [][]byte) (*KeySet, error) {
	return v.load(ctx, earlier, pubkeys, proofs, true)
}

func (v *Verifier) load(ctx context.Context, earlier *KeySet, pubkeys, proofs [][]byte, proven bool) (*KeySet, error) {
	var p packer
	var before *C.pairwarp_key_set
	if earlier != nil {
		set, release := earlier.borrow(&p)
		defer release()
		before = set
	}
	keys, signed := p.column(pubkeys), p.column(proofs)
	var made keySet
	_, err := run(ctx, v.handle(), &p, func(o verifier, why *cError) cOutcome {
		return C.load_keys(&made.raw, o.raw, before, keys, signed, C.bool(proven), why)
	})
	if err != nil {
		return nil, err
	}
	return &KeySet{own(made)}, nil
}

// VerifyIndexed is [Verifier.Verify], with indices into keys in the place of the keys' bytes.
func (v *Verifier) VerifyIndexed(ctx context.Context, keys *KeySet, indices []uint64, messages, signatures [][]byte) (Verdicts, error) {
	var p packer
	set, release := keys.borrow(&p)
	defer release()
	signers, texts, signed := rawIndices(indices), p.column(messages), p.column(signatures)
	return check(ctx, v.handle(), &p, len(signatures), func(o verifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_verify_indexed(o.raw, set, signers, texts, signed, statuses, why)
	})
}

// AggregateVerifyIndexed is the same for [Verifier.AggregateVerify].
func (v *Verifier) AggregateVerifyIndexed(ctx context.Context, keys *KeySet, indices [][]uint64, messages [][][]byte, signatures [][]byte) (Verdicts, error) {
	var p packer
	set, release := keys.borrow(&p)
	defer release()
	signers, groups := p.indexLists(indices)
	texts, signed := p.listsLike(groups, messages), p.column(signatures)
	return check(ctx, v.handle(), &p, len(signatures), func(o verifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_aggregate_verify_indexed(o.raw, set, signers, texts, groups.raw(), signed, statuses, why)
	})
}

// FastAggregateVerifyIndexed is the same for [Verifier.FastAggregateVerify].
func (v *Verifier) FastAggregateVerifyIndexed(ctx context.Context, keys *KeySet, indices [][]uint64, messages, signatures [][]byte) (Verdicts, error) {
	var p packer
	set, release := keys.borrow(&p)
	defer release()
	signers, groups := p.indexLists(indices)
	texts, signed := p.column(messages), p.column(signatures)
	return check(ctx, v.handle(), &p, len(signatures), func(o verifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_fast_aggregate_verify_indexed(o.raw, set, signers, groups.raw(), texts, signed, statuses, why)
	})
}

// AggregatePubkeysIndexed is the same for [Verifier.AggregatePubkeys].
func (v *Verifier) AggregatePubkeysIndexed(ctx context.Context, keys *KeySet, indices [][]uint64) ([][]byte, error) {
	var p packer
	set, release := keys.borrow(&p)
	defer release()
	signers, groups := p.indexLists(indices)
	return points(ctx, v.handle(), &p, perList(groups, verifier.pubkeySize), func(o verifier, results, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_aggregate_pubkeys_indexed(o.raw, set, signers, groups.raw(), results, statuses, why)
	})
}
