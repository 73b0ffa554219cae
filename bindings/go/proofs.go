package pairwarp

// #include <pairwarp/pairwarp.h>
import "C"

import "context"

// A ProofVerifier checks Groth16 and KZG proofs, and calls of the EVM's pairing precompiles.
// Scalars are big-endian, 32 bytes long, and below r.
type ProofVerifier struct{ owned *handle[proofVerifier] }

type proofVerifier struct{ raw *C.pairwarp_proof_verifier }

func (o proofVerifier) free() { C.pairwarp_proof_verifier_free(o.raw) }

func (o proofVerifier) withProgress(derived *proofVerifier, progress C.pairwarp_progress, why *cError) cOutcome {
	return C.pairwarp_proof_verifier_with_progress(&derived.raw, o.raw, progress, why)
}

func (v *ProofVerifier) handle() *handle[proofVerifier] {
	if v == nil {
		return nil
	}
	return v.owned
}

// Close frees the library's object, once the calls that are under way have ended. Later calls
// return [ErrClosed]. The garbage collector closes what is left open.
func (v *ProofVerifier) Close() { v.handle().close() }

// NewProofVerifier takes securityBits as [Suite] does.
func NewProofVerifier(securityBits uint32, options Options) (*ProofVerifier, error) {
	var s settings
	defer s.free()
	where := s.options(options)
	h, err := newHandle(&s.packer, func(made *proofVerifier, why *cError) cOutcome {
		return C.pairwarp_proof_verifier_new(&made.raw, C.uint(securityBits), where, why)
	})
	if err != nil {
		return nil, err
	}
	return &ProofVerifier{h}, nil
}

// A Groth16Key is a verification key. Its points, and those of proofs, are x and then y,
// big-endian, with c0 before c1.
type Groth16Key struct {
	Curve              string   // "bn254" or "bls12-381"
	Alpha              []byte   // in G1
	Beta, Gamma, Delta []byte   // in G2
	IC                 [][]byte // in G1: the constant term, and then a point for each public input

	// Use the key even if its points show that proofs can be forged, or that an input is ignored.
	AllowUnsound bool
}

func (k Groth16Key) raw(p *packer) C.pairwarp_groth16_key {
	return C.pairwarp_groth16_key{
		curve: p.text(k.Curve),
		alpha: rawBytes(k.Alpha),
		beta:  rawBytes(k.Beta),
		gamma: rawBytes(k.Gamma),
		delta: rawBytes(k.Delta),
		ic:    p.column(k.IC),
	}
}

// Groth16 checks proofs. A row of inputs is a proof's public inputs, back to back. A key that is
// unsound, or has a bad point, is an error.
func (v *ProofVerifier) Groth16(ctx context.Context, key Groth16Key, a, b, c, inputs [][]byte) (Verdicts, error) {
	var p packer
	rawKey, flags := key.raw(&p), flagIf(key.AllowUnsound, C.PAIRWARP_ALLOW_UNSOUND_KEY)
	piA, piB, piC, public := p.column(a), p.column(b), p.column(c), p.column(inputs)
	return check(ctx, v.handle(), &p, len(a), func(o proofVerifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_groth16_verify(o.raw, rawKey, piA, piB, piC, public, flags, statuses, why)
	})
}

// KZG checks openings on BLS12-381, with compressed points, under Ethereum's setup.
func (v *ProofVerifier) KZG(ctx context.Context, commitments, zs, ys, proofs [][]byte) (Verdicts, error) {
	var p packer
	committed, at, values, opened := p.column(commitments), p.column(zs), p.column(ys), p.column(proofs)
	return check(ctx, v.handle(), &p, len(proofs), func(o proofVerifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_kzg_verify(o.raw, committed, at, values, opened, statuses, why)
	})
}

// KZGWithSetup is the same under another setup. It is an error if tauG2 is bad or infinity.
func (v *ProofVerifier) KZGWithSetup(ctx context.Context, tauG2 []byte, commitments, zs, ys, proofs [][]byte) (Verdicts, error) {
	var p packer
	committed, at, values, opened := p.column(commitments), p.column(zs), p.column(ys), p.column(proofs)
	return check(ctx, v.handle(), &p, len(proofs), func(o proofVerifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_kzg_verify_with_setup(o.raw, rawBytes(tauG2), committed, at, values, opened, statuses, why)
	})
}

// KZGBlobs checks EIP-4844's blobs, of 4,096 scalars each.
func (v *ProofVerifier) KZGBlobs(ctx context.Context, blobs, commitments, proofs [][]byte) (Verdicts, error) {
	var p packer
	values, committed, opened := p.column(blobs), p.column(commitments), p.column(proofs)
	return check(ctx, v.handle(), &p, len(proofs), func(o proofVerifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_kzg_verify_blobs(o.raw, values, committed, opened, statuses, why)
	})
}

// KZGCells checks EIP-7594's cells, of 64 scalars each.
func (v *ProofVerifier) KZGCells(ctx context.Context, commitments [][]byte, cellIndices []uint64, cells, proofs [][]byte) (Verdicts, error) {
	var p packer
	committed, at, values, opened := p.column(commitments), rawIndices(cellIndices), p.column(cells), p.column(proofs)
	return check(ctx, v.handle(), &p, len(proofs), func(o proofVerifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_kzg_verify_cells(o.raw, committed, at, values, opened, statuses, why)
	})
}

// EVMPairingCheck is EIP-197 on "bn254", and EIP-2537 on "bls12-381". [Valid] is the answer
// "true", [Mismatch] is "false", and any other status is a call that fails. EIP-197 defines the
// answer to a row of no bytes as "true".
func (v *ProofVerifier) EVMPairingCheck(ctx context.Context, curve string, calldata [][]byte) (Verdicts, error) {
	var p packer
	name, calls := p.text(curve), p.column(calldata)
	return check(ctx, v.handle(), &p, len(calldata), func(o proofVerifier, statuses cOutput, why *cError) cOutcome {
		return C.pairwarp_evm_pairing_check(o.raw, name, calls, statuses, why)
	})
}
