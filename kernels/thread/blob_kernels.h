// Kernels on Ethereum's blobs and cells. A blob comes in its transcript, of TRANSCRIPT_SCALARS.
//
// A blob's polynomial is the sum of X^k f_k(X^64) over k < 64. Cell c's own polynomial, taken at z,
// is the sum of z^k f_k(h^64). Those 64 numbers are therefore the values of one more polynomial on
// cell 0, and its value at z^64 is the blob's at z.
#pragma once

#include "field/cell.h"
#include "hash/sha256.h"

// Each transcript's SHA-256, modulo r. It is padded already.
KERNEL(blob_challenges)(u32 count, GLOBAL u8* zs, GLOBAL const u8* transcripts) {
    FOR_EACH_ITEM (item, count) {
        word digest[8];
        word block[16];
        sha256_start(digest);
        for (u32 first = 0; first < TRANSCRIPT_SCALARS * FR_WORDS; first += 16) {
            const word index = item * (TRANSCRIPT_SCALARS * FR_WORDS) + first;
            for (u32 i = 0; i < 16; i++) {
                block[i] = word_load_big_endian(transcripts, index + i);
            }
            sha256_compress(digest, block, mask_of(true));
        }
        for (int i = 0; i < 8; i++) {
            block[i] = digest[7 - i];
        }
        fr z;
        regroup_bits(z.digits, FR_DIGITS, FR_DIGIT_BITS, block, 8, 32);
        fr_mul_constant(&z, &z, FR_ONE);
        fr_write(zs, item, &z, mask_of(false));
    }
}

// The polynomial of each cell of each blob, at the blob's z.
KERNEL(evaluate_cells)(u32 count, GLOBAL u8* results, GLOBAL const u8* transcripts,
                       GLOBAL const u8* zs) {
    FOR_EACH_ITEM (item, count) {
        const word blob = item / (u32)BLOB_CELLS;
        const word cell = item % (u32)BLOB_CELLS;
        fr values[CELL_VALUES];
        fr z;
        cell_read(values, transcripts,
                  blob * (u32)TRANSCRIPT_SCALARS + 1 + cell * (u32)CELL_VALUES);
        fr_read(&z, zs, blob);
        fr_mul_constant(&z, &z, FR_R_SQUARED);
        divide_by_shift(&z, &z, cell);
        cell_evaluate(values, z);
        fr_write(results, item, values, mask_of(false));
    }
}

// Each blob's polynomial at its z, from what evaluate_cells gave.
KERNEL(evaluate_blobs)(u32 count, GLOBAL u8* ys, GLOBAL const u8* of_cells, GLOBAL const u8* zs) {
    FOR_EACH_ITEM (item, count) {
        fr values[CELL_VALUES];
        fr z;
        const mask unwritten = cell_read(values, of_cells, item * (u32)BLOB_CELLS);
        fr_read(&z, zs, item);
        fr_mul_constant(&z, &z, FR_R_SQUARED);
        for (u32 power = 1; power < CELL_VALUES; power *= 2) {
            fr_mul(&z, &z, &z);
        }
        cell_evaluate(values, z);
        fr_write(ys, item, values, unwritten);
    }
}

// The coefficients of each cell's polynomial, from values that some kernel wrote.
KERNEL(interpolate_cells)(u32 count, GLOBAL u8* coefficients, GLOBAL const u8* cells,
                          GLOBAL const u32* indices) {
    FOR_EACH_ITEM (item, count) {
        fr values[CELL_VALUES];
        fr over_h;
        const mask unwritten = cell_read(values, cells, item * (u32)CELL_VALUES);
        fr_constant(&over_h, FR_ONE);
        divide_by_shift(&over_h, &over_h, word_load(indices, item));
        cell_interpolate(values, over_h);
        for (u32 k = 0; k < CELL_VALUES; k++) {
            fr_write(coefficients, item * (u32)CELL_VALUES + k, &values[k], unwritten);
        }
    }
}

#define BLOB_KERNELS(X) X(blob_challenges) X(evaluate_cells) X(evaluate_blobs) X(interpolate_cells)
