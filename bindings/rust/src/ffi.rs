//! The declarations of `pairwarp.h` that this crate uses. Their contracts are in that header.

use std::ffi::{c_char, c_int, c_uint, c_void};

pub type Outcome = c_uint;
pub const OK: Outcome = 0;
pub const NOT_ALL_VALID: Outcome = 1;
pub const ERROR_ARGUMENT: Outcome = 2;
pub const ERROR_DEVICE: Outcome = 3;
pub const ERROR_MEMORY: Outcome = 4;
pub const ERROR_CANCELLED: Outcome = 6;

pub const STATUS_VALID: u8 = 1;

pub const ALLOW_UNCOMPRESSED: c_uint = 4;
pub const ALLOW_UNSOUND_KEY: c_uint = 8;

#[repr(C)]
pub struct Error {
    pub message: [u8; 256],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Bytes {
    pub data: *const u8,
    pub size: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Column {
    pub data: *const u8,
    pub size: usize,
    pub rows: usize,
    pub offsets: *const u64,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Groups {
    pub offsets: *const u64,
    pub count: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Indices {
    pub data: *const u64,
    pub count: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Output {
    pub data: *mut u8,
    pub size: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Options {
    pub device: *const c_char,
    pub layout: *const c_char,
    pub threads: c_uint,
    pub max_memory: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Suite {
    pub dst: *const c_char,
    pub pop_dst: *const c_char,
    pub security_bits: c_uint,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Progress {
    pub report: unsafe extern "C" fn(context: *mut c_void, done: usize, total: usize) -> c_int,
    pub context: *mut c_void,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Groth16Key {
    pub curve: *const c_char,
    pub alpha: Bytes,
    pub beta: Bytes,
    pub gamma: Bytes,
    pub delta: Bytes,
    pub ic: Column,
}

#[repr(C)]
pub struct Verifier([u8; 0]);

#[repr(C)]
pub struct KeySet([u8; 0]);

#[repr(C)]
pub struct ProofVerifier([u8; 0]);

#[repr(C)]
pub struct Engine([u8; 0]);

extern "C" {
    pub fn pairwarp_verifier_new_with_flags(
        verifier: *mut *mut Verifier,
        scheme: *const c_char,
        suite: *const Suite,
        options: *const Options,
        flags: c_uint,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_verifier_with_progress(
        derived: *mut *mut Verifier,
        verifier: *const Verifier,
        progress: Progress,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_verifier_free(verifier: *mut Verifier);
    pub fn pairwarp_verify(
        verifier: *const Verifier,
        pubkeys: Column,
        messages: Column,
        signatures: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_pop_verify(
        verifier: *const Verifier,
        pubkeys: Column,
        proofs: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_aggregate_verify(
        verifier: *const Verifier,
        pubkeys: Column,
        messages: Column,
        groups: Groups,
        signatures: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_fast_aggregate_verify(
        verifier: *const Verifier,
        pubkeys: Column,
        groups: Groups,
        messages: Column,
        signatures: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_pubkey_size(verifier: *const Verifier) -> usize;
    pub fn pairwarp_signature_size(verifier: *const Verifier) -> usize;
    pub fn pairwarp_aggregate_signatures(
        verifier: *const Verifier,
        signatures: Column,
        groups: Groups,
        sums: Output,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_aggregate_pubkeys(
        verifier: *const Verifier,
        pubkeys: Column,
        groups: Groups,
        sums: Output,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_recover(
        verifier: *const Verifier,
        shares: Column,
        ids: Column,
        groups: Groups,
        signatures: Output,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_key_set_new(
        keys: *mut *mut KeySet,
        verifier: *const Verifier,
        earlier: *const KeySet,
        pubkeys: Column,
        proofs: *const Column,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_key_set_free(keys: *mut KeySet);
    pub fn pairwarp_key_set_size(keys: *const KeySet) -> usize;
    pub fn pairwarp_key_set_statuses(
        keys: *const KeySet,
        first: usize,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_verify_indexed(
        verifier: *const Verifier,
        keys: *const KeySet,
        indices: Indices,
        messages: Column,
        signatures: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_aggregate_verify_indexed(
        verifier: *const Verifier,
        keys: *const KeySet,
        indices: Indices,
        messages: Column,
        groups: Groups,
        signatures: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_fast_aggregate_verify_indexed(
        verifier: *const Verifier,
        keys: *const KeySet,
        indices: Indices,
        groups: Groups,
        messages: Column,
        signatures: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_aggregate_pubkeys_indexed(
        verifier: *const Verifier,
        keys: *const KeySet,
        indices: Indices,
        groups: Groups,
        sums: Output,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_proof_verifier_new(
        verifier: *mut *mut ProofVerifier,
        security_bits: c_uint,
        options: *const Options,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_proof_verifier_with_progress(
        derived: *mut *mut ProofVerifier,
        verifier: *const ProofVerifier,
        progress: Progress,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_proof_verifier_free(verifier: *mut ProofVerifier);
    pub fn pairwarp_groth16_verify(
        verifier: *const ProofVerifier,
        key: Groth16Key,
        a: Column,
        b: Column,
        c: Column,
        inputs: Column,
        flags: c_uint,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_kzg_verify(
        verifier: *const ProofVerifier,
        commitments: Column,
        zs: Column,
        ys: Column,
        proofs: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_kzg_verify_with_setup(
        verifier: *const ProofVerifier,
        tau_g2: Bytes,
        commitments: Column,
        zs: Column,
        ys: Column,
        proofs: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_kzg_verify_blobs(
        verifier: *const ProofVerifier,
        blobs: Column,
        commitments: Column,
        proofs: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_kzg_verify_cells(
        verifier: *const ProofVerifier,
        commitments: Column,
        cell_indices: Indices,
        cells: Column,
        proofs: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_evm_pairing_check(
        verifier: *const ProofVerifier,
        curve: *const c_char,
        calldata: Column,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_engine_new(
        engine: *mut *mut Engine,
        curve: *const c_char,
        encoding: *const c_char,
        options: *const Options,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_engine_with_progress(
        derived: *mut *mut Engine,
        engine: *const Engine,
        progress: Progress,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_engine_free(engine: *mut Engine);
    pub fn pairwarp_g1_size(engine: *const Engine) -> usize;
    pub fn pairwarp_g2_size(engine: *const Engine) -> usize;
    pub fn pairwarp_pairing_check(
        engine: *const Engine,
        g1: Column,
        g2: Column,
        groups: Groups,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_g1_sum(
        engine: *const Engine,
        points: Column,
        groups: Groups,
        flags: c_uint,
        sums: Output,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_g2_sum(
        engine: *const Engine,
        points: Column,
        groups: Groups,
        flags: c_uint,
        sums: Output,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_g1_msm(
        engine: *const Engine,
        scalars: Column,
        points: Column,
        groups: Groups,
        flags: c_uint,
        sums: Output,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
    pub fn pairwarp_g2_msm(
        engine: *const Engine,
        scalars: Column,
        points: Column,
        groups: Groups,
        flags: c_uint,
        sums: Output,
        statuses: Output,
        error: *mut Error,
    ) -> Outcome;
}
