/* The C interface: signature verification and pairings on flat buffers. docs/c-and-cpp.md has an
 * example.
 *
 * A call returns PAIRWARP_OK only if it ran and found every row valid, so a caller who reads
 * nothing else still accepts no bad row. On an error, every output is zero, and zero is no status.
 * Handles may be used by several threads at once. No pointer is kept after a call returns. */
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

typedef enum pairwarp_outcome {
    PAIRWARP_OK = 0,
    PAIRWARP_NOT_ALL_VALID = 1, /* see the statuses; also a verification or check of nothing */
    PAIRWARP_ERROR_ARGUMENT = 2,
    PAIRWARP_ERROR_DEVICE = 3,
    PAIRWARP_ERROR_MEMORY = 4,
    PAIRWARP_ERROR_INTERNAL = 5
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
    PAIRWARP_STATUS_UNUSABLE = 12
};

/* Every call's last argument, which may be NULL. The message is empty unless there was an error. */
typedef struct pairwarp_error {
    char message[256];
} pairwarp_error;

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

typedef struct pairwarp_verifier pairwarp_verifier;

/* `scheme` is "min-pk-basic", "min-pk-aug", "min-pk-pop", the same with "min-sig", "ethereum",
 * "chia" or "filecoin". On an error, *verifier is NULL. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_verifier_new(pairwarp_verifier** verifier,
                                                           const char* scheme,
                                                           const pairwarp_suite* suite,
                                                           const pairwarp_options* options,
                                                           pairwarp_error* error);

/* Takes NULL too. */
void pairwarp_verifier_free(pairwarp_verifier* verifier);

/* Checks compressed keys and signatures, and writes one status a row. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_verify(
    const pairwarp_verifier* verifier, pairwarp_column pubkeys, pairwarp_column messages,
    pairwarp_column signatures, pairwarp_output statuses, pairwarp_error* error);

/* Checks proofs of possession, and writes one status a row. Only in the "pop" schemes. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_pop_verify(const pairwarp_verifier* verifier,
                                                         pairwarp_column pubkeys,
                                                         pairwarp_column proofs,
                                                         pairwarp_output statuses,
                                                         pairwarp_error* error);

typedef struct pairwarp_engine pairwarp_engine;

/* Flags for pairings, to be joined with |. */
enum {
    PAIRWARP_EXACT = 1, /* the textbook pairing, not the power that other libraries return */
    PAIRWARP_SKIP_SUBGROUP_CHECKS = 2 /* only for points that are known to be in their groups */
};

/* `encoding` is "zcash", "evm", "affine", or NULL for the curve's default. On an error, *engine
 * is NULL. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_engine_new(pairwarp_engine** engine,
                                                         const char* curve, const char* encoding,
                                                         const pairwarp_options* options,
                                                         pairwarp_error* error);

/* Takes NULL too. */
void pairwarp_engine_free(pairwarp_engine* engine);

/* The bytes in one GT value, or 0 for NULL. */
size_t pairwarp_gt_size(const pairwarp_engine* engine);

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

/* Writes one status a group: valid if its product is one, or that of its first bad point. */
PAIRWARP_MUST_CHECK pairwarp_outcome pairwarp_pairing_check(const pairwarp_engine* engine,
                                                            pairwarp_column g1, pairwarp_column g2,
                                                            pairwarp_groups groups,
                                                            pairwarp_output statuses,
                                                            pairwarp_error* error);

/* Frees what the process keeps on its GPUs between calls. The next call there starts anew. */
pairwarp_outcome pairwarp_release_devices(pairwarp_error* error);

#ifdef __cplusplus
}
#endif

#endif
