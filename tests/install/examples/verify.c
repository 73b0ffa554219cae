/* Checks one signature against the message that was signed, and against another. */
#include <pairwarp/pairwarp.h>

#include <stdio.h>

#define PUBKEY                                                                                     \
    "\xb9\xd6\x38\x6f\xe0\xab\x1c\x99\x0a\xc3\xd7\x31\x8d\xfd\xc8\x0e"                             \
    "\x08\x96\x01\xe3\x6a\xb4\xaf\x52\xa2\x2a\x81\x3a\x9c\xd9\x8d\x1c"                             \
    "\x88\x54\x60\xe7\xb6\x13\x8a\xe0\xe8\xf1\x7c\xb1\xcb\xd5\x0b\x56"
#define SIGNATURE                                                                                  \
    "\xb1\x91\xa2\x25\xa1\xbb\x91\x36\xf8\x77\x2b\x3e\xea\x37\x34\x76"                             \
    "\xb8\xfe\x99\x9a\x52\x33\x6e\xfd\xf4\x9c\x47\x5d\x81\xc4\x5c\x93"                             \
    "\x7d\x31\x08\x6c\x79\x0f\x76\xd3\x07\x50\x38\x9e\x2c\x41\x79\xb2"                             \
    "\x11\xdc\x85\x94\xba\x24\xaa\x2a\x5d\x85\x49\xc2\x46\x67\x8d\x08"                             \
    "\x1f\xf1\x7e\xd4\xea\xe8\xa5\x90\xf2\x4c\xd9\xa5\xd3\x0f\x88\xd7"                             \
    "\x28\x55\x92\x05\xa5\x9a\x83\xe7\x05\x97\x57\xc7\x8e\x2e\x7a\x8e"

int main(void) {
    static const uint8_t key_bytes[] = PUBKEY PUBKEY;
    static const uint8_t message_bytes[] = "lastfirst";
    static const uint64_t message_offsets[] = {0, 4, 9};
    static const uint8_t signature_bytes[] = SIGNATURE SIGNATURE;
    const pairwarp_column pubkeys = {key_bytes, 2 * 48, 2, NULL};
    const pairwarp_column messages = {message_bytes, 9, 2, message_offsets};
    const pairwarp_column signatures = {signature_bytes, 2 * 96, 2, NULL};

    uint8_t statuses[2] = {0};
    pairwarp_verifier* verifier = NULL;
    pairwarp_error error;
    pairwarp_outcome outcome = pairwarp_verifier_new(&verifier, "ethereum", NULL, NULL, &error);
    if (outcome == PAIRWARP_OK) {
        const pairwarp_output output = {statuses, sizeof statuses};
        outcome = pairwarp_verify(verifier, pubkeys, messages, signatures, output, &error);
    }
    pairwarp_verifier_free(verifier);
    if (outcome != PAIRWARP_OK && outcome != PAIRWARP_NOT_ALL_VALID) {
        fprintf(stderr, "%s\n", error.message);
        return 2;
    }
    for (size_t row = 0; row < 2; ++row) {
        printf("row %zu: %s\n", row, statuses[row] == PAIRWARP_STATUS_VALID ? "valid" : "invalid");
    }
    return 0;
}
