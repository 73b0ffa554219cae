// Finds equal rows, in a time that whoever chooses the rows cannot raise.
#pragma once

#include "stages/byte_rows.hpp"

namespace pairwarp {

/// Equal rows, gathered into classes that are numbered in order of appearance.
struct Classes {
    Indices first_rows; ///< of each class
    Indices of_row;     ///< each row's class
};

/// Rows are equal if both are null, or if every byte is.
Classes classes_of(const ByteRows& rows);

/// The same for rows that must be equal in both columns.
Classes classes_of(const ByteRows& first, const ByteRows& second);

Classes classes_of(const Indices& numbers);

} // namespace pairwarp
