// What the kernels and the host must agree on.
#ifndef PAIRWARP_KERNELS_ABI_H
#define PAIRWARP_KERNELS_ABI_H

// The codes that kernels write, one byte a row. They equal the public Status. Zero is what a
// cleared buffer holds, and means that the device did not do its work.
enum {
    STATUS_UNWRITTEN = 0,
    STATUS_VALID = 1,
    STATUS_MISMATCH = 2,
    STATUS_BAD_ENCODING = 4,
    STATUS_NOT_ON_CURVE = 5,
    STATUS_NOT_IN_SUBGROUP = 6,
    STATUS_INFINITY = 7,
};

// A point's format is a set of these. With none it is big-endian x then y, c0 before c1, and all
// zeros is infinity.
enum {
    FORMAT_HIGH_FIRST = 1, // c1 before c0
    FORMAT_PADDED = 2,     // each Fp element fills PADDED_FIELD_BYTES, zeros first
    FORMAT_FLAGGED = 4,    // Zcash's three flags lie in the top bits of the first byte
    FORMAT_COMPRESSED = 8, // x alone; needs FORMAT_FLAGGED
    FORMAT_EITHER = 16, // a row may also be compressed, with zeros after it; needs FORMAT_FLAGGED
};

// Zcash's flags.
#define FLAG_COMPRESSED 0x80U
#define FLAG_INFINITY 0x40U
#define FLAG_LARGER_Y 0x20U
#define ALL_FLAGS (FLAG_COMPRESSED | FLAG_INFINITY | FLAG_LARGER_Y)

enum { PADDED_FIELD_BYTES = 64 };

// The most rows that one lane may take in a kernel that works on segments.
enum { SEGMENT_LIMIT = 8 };

// The same for a sum of randomized multiples, each of which keeps a table on the stack.
enum { RANDOMIZED_SEGMENT_LIMIT = 4 };

// The same for the pairs whose squarings a warp shares, each of which keeps a register.
enum { WARP_SEGMENT_LIMIT = 4 };

// The sums in G1 that share an inversion, in a lane of a CPU, and the most rows of each. In G2 the
// sums are half as many.
enum { OPEN_SUMS = 128, OPEN_SUM_LIMIT = 64 };

// In a list of affine addends, this bit of an index negates its point.
#define INDEX_NEGATES 0x80000000U

// EIP-7594: the scalars in a cell, the cells in a blob, and the bits of a cell's index in a blob
// that has been extended to twice that.
enum { CELL_VALUES = 64, BLOB_CELLS = 64, CELL_INDEX_BITS = 7 };

// A blob's transcript, in scalars: a header, the blob, and then its commitment and SHA-256's
// padding.
enum { TRANSCRIPT_SCALARS = 1 + BLOB_CELLS * CELL_VALUES + 3 };

// The lanes that share a pairing in the cooperative layouts, and the steps of Miller's loop whose
// lines a tile is given at a time.
enum { WARP_LANES = 32, TILE_LANES = 6, TILE_SLICE_STEPS = 4 };

// The threads in a block of the `shared` layout: a warp for each of a multiprocessor's schedulers.
enum { SLOT_BLOCK_THREADS = 128 };

// The secret behind a chunk's randomizers. It travels as a launch argument: a buffer could be
// left unwritten, and so be known.
typedef struct {
    unsigned int words[8];
} randomizer_seed;

#endif
