/* The C interface: signatures, proofs and pairings on flat buffers. docs/c-and-cpp.md has an
 * example.
 *
 * A call returns PAIRWARP_OK only if it ran and found every row valid, so a caller who reads
 * nothing else still accepts no bad row. On an error, every output is zero, and zero is no status.
 * Handles may be used by several threads at once. No pointer is kept after a call returns, but
 * those of a pairwarp_progress. */
#ifndef PAIRWARP_PAIRWARP_H
#define PAIRWARP_PAIRWARP_H

#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__)
#define PAIRWARP_MUST_CHECK __attribute__((warn_unused_result))
#else
#define PAIRWARP_MUST_CHECK
#endif

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#pragma GCC visibility push(default)
#endif

typedef enum pairwarp_outcome {
    PAIRWARP_OK = 0,
    PAIRWARP_NOT_ALL_VALID = 1, /* see the statuses; also a verification or check of nothing */
    PAIRWARP_ERROR_ARGUMENT = 2,
    PAIRWARP_ERROR_DEVICE = 3,
    PAIRWARP_ERROR_MEMORY = 4,
    PAIRWARP_ERROR_INTERNAL = 5,
    PAIRWARP_ERROR_CANCELLED = 6 /* by a pairwarp_progress */
} pairwarp_outcome;

/* The values of a status byte: a row's first fault, in argument order. */
enum {
    PAIRWARP_STATUS_VALID = 1,
    PAIRWARP_STATUS_MISMATCH = 2,
    PAIRWARP_STATUS_BAD_LENGTH = 3,
    PAIRWARP_STATUS_BAD_ENCODING = 4,
    PAIRWARP_STATUS_NOT_ON_CURVE = 5,
    PAIRWARP_STATUS_NOT_IN_SUBGROUP = 6,
    PAIRWARP_STATUS_INFINITY = 7,
    PAIRWARP_STATUS_EMPTY = 8,
    PAIRWARP_STATUS_DUPLICATE_MESSAGE = 9,
    PAIRWARP_STATUS_UNKNOWN_KEY = 10,
    PAIRWARP_STATUS_INCONSISTENT = 11,
    PAIRWARP_STATUS_UNUSABLE = 12,
    PAIRWARP_STATUS_REFUSED = 255 /* bad, in a call that does not tell each row's fault */
};

/* Every call's last argument, which may be NULL. The message is empty unless there was an error,
 * or a row was REFUSED: then it tells the fault of the first. */
typedef struct pairwarp_error {
    char message[256];
} pairwarp_error;

typedef struct pairwarp_bytes {
    const uint8_t* data;
    size_t size;
} pairwarp_bytes;

/* `rows` byte strings, in the `size` bytes at `data`. With no `offsets` they are equally long and
 * fill the buffer. Otherwise there are rows + 1 offsets, and row i is data[offsets[i]] up to
 * data[offsets[i + 1]]. */
typedef struct pairwarp_column {
    const uint8_t* data;
    size_t size;
    size_t rows;
    const uint64_t* offsets;
} pairwarp_column;

/* `count` groups of rows, given by count + 1 offsets that start at 0, never fall, and end at the
 * number of rows. */
typedef struct pairwarp_groups {
    const uint64_t* offsets;
    size_t count;
} pairwarp_groups;

/* One index a row. One that is out of range is that row's fault, not an error. */
typedef struct pairwarp_indices {
    const uint64_t* data;
    size_t count;
} pairwarp_indices;

/* Memory for a call's results. Its size must be exactly what the call writes. */
typedef struct pairwarp_output {
    uint8_t* data;
    size_t size;
} pairwarp_output;

/* Where work runs. A zero field, or NULL for the whole, means the default. */
typedef struct pairwarp_options {
    const char* device; /* "auto", "cpu", "cpu:adx", "cuda", "cuda:1", "cuda:0,cuda:1", ... */
    const char* layout; /* "auto", "warp", "tile", "shared" or "thread" */
    unsigned threads;   /* CPU threads */
    size_t max_memory;  /* a cap on a call's working memory on each device, in bytes */
} pairwarp_options;

/* Changes to a signature scheme. A zero field, or NULL for the whole, means none. */
typedef struct pairwarp_suite {
    const char* dst;        /* the domain separation tag for messages */
    const char* pop_dst;    /* and for proofs of possession; the two must differ */
    unsigned security_bits; /* random bits in each row's scalar: 64 or 128 */
} pairwarp_suite;

/* `report` is called on the calling thread as work completes, and about every 50 ms even if none
 * has. It returns 0 to go on, and anything else to cancel the call. It must return: no longjmp. */
typedef struct pairwarp_progress {
    int (*report)(void* context, size_t done, size_t total);
    void* context;
} pairwarp_progress;

/* Flags, to be joined with |. One that a call does not take is an error. */
enum {
    /* For pairings. */
    PAIRWARP_EXACT = 1, /* the textbook pairing, not the power that other libraries return */
    PAIRWARP_SKIP_SUBGROUP_CHECKS = 2, /* only for points that are known to be in their groups */

    /* For a verifier: keys and signatures may be in Zcash's uncompressed form too. */
    PAIRWARP_ALLOW_UNCOMPRESSED = 4,

    /* For Groth16: use a key even if it lets proofs be forged, or ignores an input. */
    PAIRWARP_ALLOW_UNSOUND_KEY = 8
};

typedef struct pairwarp_verifier pairwarp_verifier;

/* `scheme` is "min-pk-basic", "min-pk-aug", "min-pk-pop", the same with "min-sig", "ethereum",
 * "chia" or "filecoin", whose points are compressed; or "bn254-keccak", "bn254-increment", "evmnet"
 * or "eigenlayer", whose points are in EIP-197's encoding. On an error, *verifier is NULL. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_verifier_new(pairwarp_verifier** verifier,
                                                           const char* scheme,
                                                           const pairwarp_suite* suite,
                                                           const pairwarp_options* options,
                                                           pairwarp_error* error);

/* The same, with `flags` of 0 or PAIRWARP_ALLOW_UNCOMPRESSED. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_verifier_new_with_flags(
    pairwarp_verifier** verifier, const char* scheme, const pairwarp_suite* suite,
    const pairwarp_options* options, unsigned flags, pairwarp_error* error);

/* Makes a second handle, whose calls report to `progress`. This is cheap enough to do for each
 * call. The two handles are freed separately, in any order. On an error, *derived is NULL. */
PAIRWARP_MUST_CHECK pairwarp_outcome
pairwarp_verifier_with_progress(pairwarp_verifier** derived, const pairwarp_verifier* verifier,
                                pairwarp_progress progress, pairwarp_error* error);

/* Likewise, a handle for the batches of one job of about `rows` rows. With the device "auto", all
 * its calls go where a call of that size would. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_verifier_for_job(pairwarp_verifier** derived,
                                                               const pairwarp_verifier* verifier,
                                                               size_t rows, pairwarp_error* error);

/* Sets *rows to the rows to give each call, if a job comes in batches. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_verifier_batch_rows(const pairwarp_verifier* verifier,
                                                                  size_t* rows,
                                                                  pairwarp_error* error);

/* Takes NULL too. */
void pairwarp_verifier_free(pairwarp_verifier* verifier);

/* Checks keys and signatures, and writes one status a row. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_verify(
    const pairwarp_verifier* verifier, pairwarp_column pubkeys, pairwarp_column messages,
    pairwarp_column signatures, pairwarp_output statuses, pairwarp_error* error);

/* Checks proofs of possession, and writes one status a row. Only in the "pop" schemes. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_pop_verify(const pairwarp_verifier* verifier,
                                                         pairwarp_column pubkeys,
                                                         pairwarp_column proofs,
                                                         pairwarp_output statuses,
                                                         pairwarp_error* error);

/* Checks one signature a group, on a message for each of the group's keys, and writes one status a
 * group. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_aggregate_verify(
    const pairwarp_verifier* verifier, pairwarp_column pubkeys, pairwarp_column messages,
    pairwarp_groups groups, pairwarp_column signatures, pairwarp_output statuses,
    pairwarp_error* error);

/* Checks one signature a group, by all the group's keys on one message, and writes one status a
 * group. Only in the "pop" schemes and "bn254-increment", and sound only if each key's proof has
 * been checked. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_fast_aggregate_verify(
    const pairwarp_verifier* verifier, pairwarp_column pubkeys, pairwarp_groups groups,
    pairwarp_column messages, pairwarp_column signatures, pairwarp_output statuses,
    pairwarp_error* error);

/* The bytes in a key or signature, or 0 for NULL. */
size_t pairwarp_pubkey_size(const pairwarp_verifier* verifier);
size_t pairwarp_signature_size(const pairwarp_verifier* verifier);

/* These write one point and one status a group. An empty group is an error. If any group
 * has a bad point, it is REFUSED and all points are zero. Keys are summed only in the schemes of
 * pairwarp_fast_aggregate_verify(). */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_aggregate_signatures(
    const pairwarp_verifier* verifier, pairwarp_column signatures, pairwarp_groups groups,
    pairwarp_output sums, pairwarp_output statuses, pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_aggregate_pubkeys(
    const pairwarp_verifier* verifier, pairwarp_column pubkeys, pairwarp_groups groups,
    pairwarp_output sums, pairwarp_output statuses, pairwarp_error* error);

/* The same for a threshold signature from each group of up to 4,096 shares. Each share has an id of
 * 32 big-endian bytes. Those of a group must differ, and lie in [1, r). */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_recover(const pairwarp_verifier* verifier,
                                                      pairwarp_column shares, pairwarp_column ids,
                                                      pairwarp_groups groups,
                                                      pairwarp_output signatures,
                                                      pairwarp_output statuses,
                                                      pairwarp_error* error);

/* Public keys that were checked once, and that stay on the devices which use them. A set never
 * changes. It serves any verifier of the scheme that loaded it, and may outlive that verifier. */
typedef struct pairwarp_key_set pairwarp_key_set;

/* Makes a set of the keys of `earlier`, which may be NULL, and then these. `proofs` of possession
 * may be NULL too, unless `earlier` began with proofs. PAIRWARP_OK says only that the set was made:
 * a bad key keeps its place, and gives its status to each row that names it. On an error, *keys is
 * NULL. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_key_set_new(
    pairwarp_key_set** keys, const pairwarp_verifier* verifier, const pairwarp_key_set* earlier,
    pairwarp_column pubkeys, const pairwarp_column* proofs, pairwarp_error* error);

/* Takes NULL too. */
void pairwarp_key_set_free(pairwarp_key_set* keys);

/* The number of keys, or 0 for NULL. */
size_t pairwarp_key_set_size(const pairwarp_key_set* keys);

/* Writes one status a key, from key `first` on. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_key_set_statuses(const pairwarp_key_set* keys,
                                                               size_t first,
                                                               pairwarp_output statuses,
                                                               pairwarp_error* error);

/* The calls above, with indices into `keys` in the place of the keys' bytes. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_verify_indexed(
    const pairwarp_verifier* verifier, const pairwarp_key_set* keys, pairwarp_indices indices,
    pairwarp_column messages, pairwarp_column signatures, pairwarp_output statuses,
    pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_aggregate_verify_indexed(
    const pairwarp_verifier* verifier, const pairwarp_key_set* keys, pairwarp_indices indices,
    pairwarp_column messages, pairwarp_groups groups, pairwarp_column signatures,
    pairwarp_output statuses, pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_fast_aggregate_verify_indexed(
    const pairwarp_verifier* verifier, const pairwarp_key_set* keys, pairwarp_indices indices,
    pairwarp_groups groups, pairwarp_column messages, pairwarp_column signatures,
    pairwarp_output statuses, pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_aggregate_pubkeys_indexed(
    const pairwarp_verifier* verifier, const pairwarp_key_set* keys, pairwarp_indices indices,
    pairwarp_groups groups, pairwarp_output sums, pairwarp_output statuses, pairwarp_error* error);

/* Groth16 and KZG proofs, and the EVM's pairing precompiles. Each check writes one status a row.
 * Scalars are big-endian, 32 bytes long, and below r. */
typedef struct pairwarp_proof_verifier pairwarp_proof_verifier;

/* `security_bits` is as in pairwarp_suite. On an error, *verifier is NULL. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_proof_verifier_new(pairwarp_proof_verifier** verifier,
                                                                 unsigned security_bits,
                                                                 const pairwarp_options* options,
                                                                 pairwarp_error* error);

/* These four are as for pairwarp_verifier. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_proof_verifier_with_progress(
    pairwarp_proof_verifier** derived, const pairwarp_proof_verifier* verifier,
    pairwarp_progress progress, pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_proof_verifier_for_job(
    pairwarp_proof_verifier** derived, const pairwarp_proof_verifier* verifier, size_t rows,
    pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_proof_verifier_batch_rows(
    const pairwarp_proof_verifier* verifier, size_t* rows, pairwarp_error* error);
void pairwarp_proof_verifier_free(pairwarp_proof_verifier* verifier);

/* A verification key. Its points, and those of proofs, are in the "affine" encoding. */
typedef struct pairwarp_groth16_key {
    const char* curve;    /* "bn254" or "bls12-381" */
    pairwarp_bytes alpha; /* in G1 */
    pairwarp_bytes beta;  /* in G2, as are the next two */
    pairwarp_bytes gamma;
    pairwarp_bytes delta;
    pairwarp_column ic; /* in G1: the constant term, and then a point for each public input */
} pairwarp_groth16_key;

/* A row of `inputs` is a proof's public inputs, back to back. A key with a bad point is an error,
 * and so is an unsound one, unless `flags` is PAIRWARP_ALLOW_UNSOUND_KEY. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_groth16_verify(
    const pairwarp_proof_verifier* verifier, pairwarp_groth16_key key, pairwarp_column a,
    pairwarp_column b, pairwarp_column c, pairwarp_column inputs, unsigned flags,
    pairwarp_output statuses, pairwarp_error* error);

/* Openings on BLS12-381, with compressed points, under Ethereum's setup. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_kzg_verify(
    const pairwarp_proof_verifier* verifier, pairwarp_column commitments, pairwarp_column zs,
    pairwarp_column ys, pairwarp_column proofs, pairwarp_output statuses, pairwarp_error* error);

/* The same under another setup. It is an error if `tau_g2`, compressed, is bad or infinity. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_kzg_verify_with_setup(
    const pairwarp_proof_verifier* verifier, pairwarp_bytes tau_g2, pairwarp_column commitments,
    pairwarp_column zs, pairwarp_column ys, pairwarp_column proofs, pairwarp_output statuses,
    pairwarp_error* error);

/* EIP-4844: a blob is 4,096 scalars. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_kzg_verify_blobs(
    const pairwarp_proof_verifier* verifier, pairwarp_column blobs, pairwarp_column commitments,
    pairwarp_column proofs, pairwarp_output statuses, pairwarp_error* error);

/* EIP-7594: a cell is 64 scalars, and its index is below 128. */
PAIRWARP_MUST_CHECK pairwarp_outcome
pairwarp_kzg_verify_cells(const pairwarp_proof_verifier* verifier, pairwarp_column commitments,
                          pairwarp_indices cell_indices, pairwarp_column cells,
                          pairwarp_column proofs, pairwarp_output statuses, pairwarp_error* error);

/* EIP-197 on "bn254", and EIP-2537 on "bls12-381". VALID is the answer "true", MISMATCH is "false",
 * and any other status is a call that fails. On "bn254" an empty row is "true". */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_evm_pairing_check(
    const pairwarp_proof_verifier* verifier, const char* curve, pairwarp_column calldata,
    pairwarp_output statuses, pairwarp_error* error);

typedef struct pairwarp_engine pairwarp_engine;

/* `encoding` is "zcash", "evm", "affine", or NULL for the curve's default. On an error, *engine
 * is NULL. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_engine_new(pairwarp_engine** engine,
                                                         const char* curve, const char* encoding,
                                                         const pairwarp_options* options,
                                                         pairwarp_error* error);

/* As pairwarp_verifier_with_progress(). */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_engine_with_progress(pairwarp_engine** derived,
                                                                   const pairwarp_engine* engine,
                                                                   pairwarp_progress progress,
                                                                   pairwarp_error* error);

/* Takes NULL too. */
void pairwarp_engine_free(pairwarp_engine* engine);

/* The bytes in a scalar, in a point as the engine writes it, and in a GT value; or 0 for NULL. */
size_t pairwarp_scalar_size(const pairwarp_engine* engine);
size_t pairwarp_g1_size(const pairwarp_engine* engine);
size_t pairwarp_g2_size(const pairwarp_engine* engine);
size_t pairwarp_gt_size(const pairwarp_engine* engine);

/* Writes the order r of the groups, as a scalar. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_order(const pairwarp_engine* engine,
                                                    pairwarp_output order, pairwarp_error* error);

/* Writes one GT value and one status a row. If any row has a bad point, all values are zero. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_pairing(const pairwarp_engine* engine,
                                                      pairwarp_column g1, pairwarp_column g2,
                                                      unsigned flags, pairwarp_output values,
                                                      pairwarp_output statuses,
                                                      pairwarp_error* error);

/* Writes one product of pairings a group, and one status a row. An empty group's product is one.
 * If any row has a bad point, all values are zero. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_multi_pairing(
    const pairwarp_engine* engine, pairwarp_column g1, pairwarp_column g2, pairwarp_groups groups,
    unsigned flags, pairwarp_output values, pairwarp_output statuses, pairwarp_error* error);

/* Writes one status a group: valid if its product is one, or that of its first bad point. The
 * product of a group with no pairs is one. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_pairing_check(const pairwarp_engine* engine,
                                                            pairwarp_column g1, pairwarp_column g2,
                                                            pairwarp_groups groups,
                                                            pairwarp_output statuses,
                                                            pairwarp_error* error);

/* The calls from here to pairwarp_gt_pow() write one status for each row of their input. If any row
 * is bad, it is REFUSED and all results are zero. Their `flags` are those of pairings. */

/* One value a row, of which only the final exponentiation is specified. Takes no EXACT. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_miller_loop(const pairwarp_engine* engine,
                                                          pairwarp_column g1, pairwarp_column g2,
                                                          unsigned flags, pairwarp_output values,
                                                          pairwarp_output statuses,
                                                          pairwarp_error* error);

/* One GT value a row. Zero is a bad row. Takes only EXACT. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_final_exponentiation(
    const pairwarp_engine* engine, pairwarp_column values, unsigned flags, pairwarp_output powers,
    pairwarp_output statuses, pairwarp_error* error);

/* Multiples of `points`, or of the generator if that is NULL. Scalars are big-endian, and of
 * pairwarp_scalar_size() bytes. Not constant-time: use no secret scalar. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_g1_mul(
    const pairwarp_engine* engine, pairwarp_column scalars, const pairwarp_column* points,
    pairwarp_output multiples, pairwarp_output statuses, pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_g2_mul(
    const pairwarp_engine* engine, pairwarp_column scalars, const pairwarp_column* points,
    pairwarp_output multiples, pairwarp_output statuses, pairwarp_error* error);

/* One sum a group. An empty group gives infinity. Takes no EXACT. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_g1_sum(const pairwarp_engine* engine,
                                                     pairwarp_column points, pairwarp_groups groups,
                                                     unsigned flags, pairwarp_output sums,
                                                     pairwarp_output statuses,
                                                     pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_g2_sum(const pairwarp_engine* engine,
                                                     pairwarp_column points, pairwarp_groups groups,
                                                     unsigned flags, pairwarp_output sums,
                                                     pairwarp_output statuses,
                                                     pairwarp_error* error);

/* The same for multiples of the points. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_g1_msm(const pairwarp_engine* engine,
                                                     pairwarp_column scalars,
                                                     pairwarp_column points, pairwarp_groups groups,
                                                     unsigned flags, pairwarp_output sums,
                                                     pairwarp_output statuses,
                                                     pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_g2_msm(const pairwarp_engine* engine,
                                                     pairwarp_column scalars,
                                                     pairwarp_column points, pairwarp_groups groups,
                                                     unsigned flags, pairwarp_output sums,
                                                     pairwarp_output statuses,
                                                     pairwarp_error* error);

/* One product a group, and one power a row. Values may be any elements of Fp12 but zero. */
PAIRWARP_MUST_CHECK pairwarp_outcome
pairwarp_gt_product(const pairwarp_engine* engine, pairwarp_column values, pairwarp_groups groups,
                    pairwarp_output products, pairwarp_output statuses, pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome
pairwarp_gt_pow(const pairwarp_engine* engine, pairwarp_column values, pairwarp_column scalars,
                pairwarp_output powers, pairwarp_output statuses, pairwarp_error* error);

/* One point a row, by RFC 9380's random-oracle suites with SHA-256. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_hash_to_g1(const pairwarp_engine* engine,
                                                         pairwarp_column messages,
                                                         pairwarp_bytes dst, pairwarp_output points,
                                                         pairwarp_error* error);
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_hash_to_g2(const pairwarp_engine* engine,
                                                         pairwarp_column messages,
                                                         pairwarp_bytes dst, pairwarp_output points,
                                                         pairwarp_error* error);

/* Writes Ethereum's Keccak-256 of each row, in 32 bytes. It needs "bn254" in the build. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_keccak256(pairwarp_column messages,
                                                        pairwarp_output digests,
                                                        pairwarp_error* error);

/* The strings last until the visitor returns. */
typedef struct pairwarp_device {
    const char* id;     /* as pairwarp_options takes it */
    const char* name;   /* for people */
    const char* reason; /* why it is not usable; NULL if it is */
} pairwarp_device;

/* Visits every CPU path and every GPU, usable or not. This starts the GPU drivers. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_list_devices(void (*visit)(void* context,
                                                                         pairwarp_device device),
                                                           void* context, pairwarp_error* error);

/* Frees what the process keeps on its GPUs between calls. The next call there starts anew. */
pairwarp_outcome pairwarp_release_devices(pairwarp_error* error);

#if defined(__GNUC__)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
