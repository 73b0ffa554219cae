/* Answers the cases in a file through the C interface. README.md has the format. */
#include <pairwarp/pairwarp.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { most_columns = 5, most_rows = 256, most_bytes = 8 << 20 };

typedef struct {
    uint8_t bytes[most_bytes];
    uint64_t offsets[most_rows + 1];
    size_t rows;
} field;

static struct {
    char call[64];
    char subject[64];
    field expected;
    field columns[most_columns];
} given;

static pairwarp_error error;

static void require(bool holds, const char* otherwise) {
    if (!holds) {
        fprintf(stderr, "%s %s: %s\n", given.call, given.subject, otherwise);
        exit(1);
    }
}

static unsigned digit(int character) {
    return (unsigned)(character <= '9' ? character - '0' : character - 'a' + 10);
}

/* Returns whether another field follows on the line. */
static bool read_field(FILE* file, field* into) {
    size_t digits = 0;
    into->rows = 0;
    for (;;) {
        const int next = getc(file);
        if (next == ' ' || next == '\n') {
            return next == ' ';
        }
        require(next != EOF && into->rows < most_rows && digits / 2 < most_bytes, "a bad field");
        if (next == ',') {
            into->offsets[++into->rows] = digits / 2;
        } else {
            uint8_t* byte = &into->bytes[digits++ / 2];
            *byte = (uint8_t)(*byte << 4 | digit(next));
        }
    }
}

static bool read_case(FILE* file) {
    if (fscanf(file, "%63s %63s ", given.call, given.subject) != 2) {
        return false;
    }
    bool more = read_field(file, &given.expected);
    for (size_t i = 0; more; ++i) {
        require(i < most_columns, "too many columns");
        more = read_field(file, &given.columns[i]);
    }
    return true;
}

static bool is(const char* call) {
    return strcmp(given.call, call) == 0;
}

static pairwarp_column column(size_t i) {
    const field* from = &given.columns[i];
    return (pairwarp_column){from->bytes, from->offsets[from->rows], from->rows, from->offsets};
}

static pairwarp_bytes row(size_t i, size_t at) {
    const field* from = &given.columns[i];
    return (pairwarp_bytes){from->bytes + from->offsets[at],
                            from->offsets[at + 1] - from->offsets[at]};
}

static uint64_t number(pairwarp_bytes big_endian) {
    uint64_t value = 0;
    for (size_t i = 0; i < big_endian.size; ++i) {
        value = value << 8 | big_endian.data[i];
    }
    return value;
}

static pairwarp_indices indices(size_t i) {
    static uint64_t values[most_rows];
    for (size_t at = 0; at < column(i).rows; ++at) {
        values[at] = number(row(i, at));
    }
    return (pairwarp_indices){values, column(i).rows};
}

static pairwarp_groups groups(void) {
    static uint64_t offsets[most_rows + 1];
    for (size_t at = 0; at < column(0).rows; ++at) {
        offsets[at + 1] = offsets[at] + number(row(0, at));
    }
    return (pairwarp_groups){offsets, column(0).rows};
}

static pairwarp_groth16_key groth16_key(void) {
    pairwarp_column ic = column(0);
    ic.offsets += 4;
    ic.rows -= 4;
    return (pairwarp_groth16_key){given.subject, row(0, 0), row(0, 1), row(0, 2), row(0, 3), ic};
}

/* The handles of the case at hand, each made when it is first asked for. */
static struct handles {
    pairwarp_verifier* verifier;
    pairwarp_key_set* keys;
    pairwarp_proof_verifier* proof_verifier;
    pairwarp_engine* engine;
} held;

static const pairwarp_options on_cpu = {"cpu", NULL, 0, 0};

static void require_ok(pairwarp_outcome outcome) {
    require(outcome == PAIRWARP_OK, error.message);
}

static pairwarp_verifier* verifier(void) {
    if (held.verifier == NULL) {
        require_ok(pairwarp_verifier_new(&held.verifier, given.subject, NULL, &on_cpu, &error));
    }
    return held.verifier;
}

static pairwarp_key_set* key_set(size_t i, const pairwarp_column* proofs) {
    require_ok(pairwarp_key_set_new(&held.keys, verifier(), NULL, column(i), proofs, &error));
    return held.keys;
}

static pairwarp_proof_verifier* proof_verifier(void) {
    require_ok(pairwarp_proof_verifier_new(&held.proof_verifier, 0, &on_cpu, &error));
    return held.proof_verifier;
}

static pairwarp_engine* engine(void) {
    require_ok(pairwarp_engine_new(&held.engine, given.subject, NULL, &on_cpu, &error));
    return held.engine;
}

static void free_handles(void) {
    pairwarp_verifier_free(held.verifier);
    pairwarp_key_set_free(held.keys);
    pairwarp_proof_verifier_free(held.proof_verifier);
    pairwarp_engine_free(held.engine);
    held = (struct handles){0};
}

static pairwarp_outcome judge(pairwarp_output statuses) {
    if (is("verify")) {
        return pairwarp_verify(verifier(), column(0), column(1), column(2), statuses, &error);
    }
    if (is("pop_verify")) {
        return pairwarp_pop_verify(verifier(), column(0), column(1), statuses, &error);
    }
    if (is("aggregate_verify")) {
        return pairwarp_aggregate_verify(verifier(), column(1), column(2), groups(), column(3),
                                         statuses, &error);
    }
    if (is("fast_aggregate_verify")) {
        return pairwarp_fast_aggregate_verify(verifier(), column(1), groups(), column(2), column(3),
                                              statuses, &error);
    }
    if (is("key_set_statuses")) {
        const pairwarp_column proofs = column(1);
        return pairwarp_key_set_statuses(key_set(0, &proofs), 0, statuses, &error);
    }
    if (is("verify_indexed")) {
        return pairwarp_verify_indexed(verifier(), key_set(3, NULL), indices(0), column(1),
                                       column(2), statuses, &error);
    }
    if (is("aggregate_verify_indexed")) {
        return pairwarp_aggregate_verify_indexed(verifier(), key_set(4, NULL), indices(1),
                                                 column(2), groups(), column(3), statuses, &error);
    }
    if (is("fast_aggregate_verify_indexed")) {
        return pairwarp_fast_aggregate_verify_indexed(verifier(), key_set(4, NULL), indices(1),
                                                      groups(), column(2), column(3), statuses,
                                                      &error);
    }
    if (is("groth16_verify")) {
        return pairwarp_groth16_verify(proof_verifier(), groth16_key(), column(1), column(2),
                                       column(3), column(4), 0, statuses, &error);
    }
    if (is("kzg_verify")) {
        return pairwarp_kzg_verify(proof_verifier(), column(0), column(1), column(2), column(3),
                                   statuses, &error);
    }
    if (is("kzg_verify_with_setup")) {
        return pairwarp_kzg_verify_with_setup(proof_verifier(), row(0, 0), column(1), column(2),
                                              column(3), column(4), statuses, &error);
    }
    if (is("kzg_verify_blobs")) {
        return pairwarp_kzg_verify_blobs(proof_verifier(), column(0), column(1), column(2),
                                         statuses, &error);
    }
    if (is("kzg_verify_cells")) {
        return pairwarp_kzg_verify_cells(proof_verifier(), column(0), indices(1), column(2),
                                         column(3), statuses, &error);
    }
    if (is("evm_pairing_check")) {
        return pairwarp_evm_pairing_check(proof_verifier(), given.subject, column(0), statuses,
                                          &error);
    }
    if (is("pairing_check")) {
        return pairwarp_pairing_check(engine(), column(1), column(2), groups(), statuses, &error);
    }
    require(false, "an unknown call");
    return PAIRWARP_ERROR_ARGUMENT;
}

static pairwarp_outcome compute(pairwarp_output points, uint8_t* statuses) {
    const pairwarp_output per_group = {statuses, column(0).rows};
    const pairwarp_output per_point = {statuses, column(1).rows};
    if (is("aggregate_signatures")) {
        return pairwarp_aggregate_signatures(verifier(), column(1), groups(), points, per_group,
                                             &error);
    }
    if (is("aggregate_pubkeys")) {
        return pairwarp_aggregate_pubkeys(verifier(), column(1), groups(), points, per_group,
                                          &error);
    }
    if (is("aggregate_pubkeys_indexed")) {
        return pairwarp_aggregate_pubkeys_indexed(verifier(), key_set(2, NULL), indices(1),
                                                  groups(), points, per_group, &error);
    }
    if (is("recover")) {
        return pairwarp_recover(verifier(), column(1), column(2), groups(), points, per_group,
                                &error);
    }
    if (is("g1_sum")) {
        return pairwarp_g1_sum(engine(), column(1), groups(), 0, points, per_point, &error);
    }
    if (is("g2_sum")) {
        return pairwarp_g2_sum(engine(), column(1), groups(), 0, points, per_point, &error);
    }
    if (is("g1_msm")) {
        return pairwarp_g1_msm(engine(), column(1), column(2), groups(), 0, points, per_point,
                               &error);
    }
    if (is("g2_msm")) {
        return pairwarp_g2_msm(engine(), column(1), column(2), groups(), 0, points, per_point,
                               &error);
    }
    require(false, "an unknown call");
    return PAIRWARP_ERROR_ARGUMENT;
}

static void answer(void) {
    static uint8_t points[most_bytes];
    uint8_t statuses[most_rows] = {0};
    const uint8_t* expected = given.expected.bytes;
    const size_t size = given.expected.offsets[given.expected.rows];
    if (size > given.expected.rows) {
        require_ok(compute((pairwarp_output){points, size}, statuses));
        require(memcmp(points, expected, size) == 0, "a wrong point");
        return;
    }
    const pairwarp_outcome outcome = judge((pairwarp_output){statuses, size});
    require(error.message[0] == '\0', error.message);
    for (size_t at = 0; at < size; ++at) {
        require((statuses[at] == PAIRWARP_STATUS_VALID) == expected[at], "a wrong verdict");
    }
    const bool all_valid = memchr(expected, 0, size) == NULL;
    require(outcome == (all_valid ? PAIRWARP_OK : PAIRWARP_NOT_ALL_VALID), "a wrong outcome");
}

int main(int argc, char** argv) {
    FILE* file = argc == 2 ? fopen(argv[1], "r") : NULL;
    require(file != NULL, "name a file of cases");
    unsigned passed = 0;
    for (; read_case(file); ++passed) {
        answer();
        free_handles();
    }
    require(passed > 0 && feof(file), "the file is not one of cases");
    fclose(file);
    printf("cases: %u passed, 0 failed\n", passed);
    return 0;
}
