#pragma once

#include <cstddef>
#include <cstdint>

namespace feedline::arithmetic {

/// Replaces bytes with entries of 1, 2, 4 or 8 bytes from a table of 256, on the CPU.
void look_up_bytes(const uint8_t* from, int64_t count, const std::byte* table, int entry_size,
                   std::byte* to);

}  // namespace feedline::arithmetic
