#include "codecs/png/inflate.h"

#include <libdeflate.h>

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <limits>
#include <memory>
#include <new>

namespace feedline::png {
namespace {

constexpr size_t kGreatestDeflateRatio = 1032;

std::vector<Chunk> pixel_chunks(Bytes file, size_t position) {
  std::vector<Chunk> chunks;
  for (std::optional<Chunk> chunk; (chunk = chunk_at(file, position)) && chunk->type == "IDAT";) {
    chunks.push_back(*chunk);
    position = chunk->next();
  }
  return chunks;
}

// Takes only a flawless stream of the right size. Returns the chunk in which it ends, or null.
const Chunk* inflate_at_once(const std::vector<Chunk>& chunks, size_t compressed, uint8_t* out,
                             size_t size) {
  const void* stream = chunks.front().body.data();
  Buffer joined;
  if (chunks.size() > 1) {
    joined = allocate(Memory::host, compressed);
    std::byte* next = joined.get();
    for (const Chunk& chunk : chunks) next = std::ranges::copy(std::as_bytes(chunk.body), next).out;
    stream = joined.get();
  }
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  size_t used = 0;
  if (libdeflate_zlib_decompress_ex(inflater.get(), stream, compressed, out, size, &used,
                                    nullptr) != LIBDEFLATE_SUCCESS) {
    return nullptr;
  }
  const Chunk* last = chunks.data();
  for (; used > last->body.size(); ++last) used -= last->body.size();
  return last;
}

// Gives zlib a row at a time, and the file in Pillow's pieces, since that decides which faults near
// the end of the data go unseen.
class RowInflater {
 public:
  RowInflater(const std::vector<Pass>& passes, FilteredRows& rows, size_t capacity)
      : pass_(passes.begin()), end_(passes.end()), rows_(rows), capacity_(capacity) {
    if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
  }
  RowInflater(const RowInflater&) = delete;
  RowInflater& operator=(const RowInflater&) = delete;
  ~RowInflater() { inflateEnd(&stream_); }

  // Returns whether more is wanted.
  bool feed(Bytes body) {
    constexpr size_t kPieceSize = 65536;
    for (size_t start = 0; start < body.size(); start += kPieceSize) {
      stream_.next_in = &body[start];
      stream_.avail_in = std::min(kPieceSize, body.size() - start);
      while (stream_.avail_in > 0) {
        if (!continue_row()) return false;
      }
    }
    return true;
  }

 private:
  bool continue_row() {
    const size_t row_end = rows_.size + pass_->stride;
    stream_.next_out = reinterpret_cast<uint8_t*>(rows_.bytes.get()) + stream_.total_out;
    stream_.avail_out = std::min<size_t>(std::min(row_end, capacity_) - stream_.total_out,
                                         std::numeric_limits<uInt>::max());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    const bool has_row = stream_.total_out == row_end;
    if (status != Z_OK && (status != Z_STREAM_END || !has_row)) {
      rows_.fault = stream_.msg != nullptr ? stream_.msg : "the pixel data ends inside a row";
      return false;
    }
    if (!has_row) return true;
    rows_.size = row_end;
    if (++row_ == pass_->rows.count) {
      row_ = 0;
      ++pass_;
    }
    return status == Z_OK && pass_ != end_;
  }

  std::vector<Pass>::const_iterator pass_, end_;
  int64_t row_ = 0;
  FilteredRows& rows_;
  size_t capacity_;
  z_stream stream_{};
};

}  // namespace

std::vector<Pass> passes_of(const Header& header) {
  static constexpr Pass kWhole[1] = {};
  static constexpr Pass kInterlaced[] = {{{0, 8}, {0, 8}}, {{4, 8}, {0, 8}}, {{0, 4}, {4, 8}},
                                         {{2, 4}, {0, 4}}, {{0, 2}, {2, 4}}, {{1, 2}, {0, 2}},
                                         {{0, 1}, {1, 2}}};
  std::vector<Pass> passes;
  for (Pass pass : header.interlaced ? std::span<const Pass>(kInterlaced) : kWhole) {
    pass.columns.count = pass.columns.before(header.width);
    pass.rows.count = pass.rows.before(header.height);
    pass.stride = 1 + (pass.columns.count * header.channels * header.depth + 7) / 8;
    if (pass.columns.count > 0 && pass.rows.count > 0) passes.push_back(pass);
  }
  return passes;
}

FilteredRows inflate_rows(Bytes file, const Header& header, const std::vector<Pass>& passes) {
  const std::vector<Chunk> chunks = pixel_chunks(file, header.first_data);
  size_t compressed = 0, needed = 0;
  for (const Chunk& chunk : chunks) compressed += chunk.body.size();
  for (const Pass& pass : passes) needed += pass.rows.count * pass.stride;
  const size_t capacity = std::min(needed, (compressed + 1) * kGreatestDeflateRatio);
  FilteredRows rows{allocate(Memory::host, capacity)};

  auto* const out = reinterpret_cast<uint8_t*>(rows.bytes.get());
  const Chunk* last =
      capacity == needed ? inflate_at_once(chunks, compressed, out, needed) : nullptr;
  if (last != nullptr) {
    rows.size = needed;
  } else {
    RowInflater inflater(passes, rows, capacity);
    const auto found = std::ranges::find_if(
        chunks, [&](const Chunk& chunk) { return !inflater.feed(chunk.body); });
    if (found != chunks.end()) last = &*found;
  }
  if (rows.fault.empty() && (last == nullptr || is_trailer_cut(file, last->next()))) {
    rows.fault = fmt::format("it is truncated, at {} bytes or before", file.size());
  }
  return rows;
}

}  // namespace feedline::png
