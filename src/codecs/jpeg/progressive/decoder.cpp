#include "codecs/jpeg/progressive/decoder.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <memory>
#include <utility>

#include "codecs/jpeg/cpu/idct.h"
#include "codecs/jpeg/cpu/planes.h"
#include "codecs/jpeg/progressive/scans.h"

namespace feedline::jpeg::progressive {
namespace {

using cpu::kBlockSize;
using cpu::kMaxComponents;

constexpr int kPieceBlocks = 64;  // Transformed together.
static_assert(kPieceBlocks % cpu::kIdctGroup == 0);
constexpr size_t kMaxBlocks = size_t{1} << 22;
// Progressive files may be too rare for `Scratch` to shrink soon, so larger ones leave nothing.
constexpr size_t kMaxKeptBytes = size_t{16} << 20;

// Memory only: nothing in it carries over from one file to the next.
struct Workspace {
  cpu::Unstuffer unstuffer;
  cpu::Scratch<uint64_t> masks;
  cpu::Scratch<Values> values;
  cpu::Scratch<uint8_t> samples;
  StepTable tables[kMaxComponents];
  cpu::Block blocks[kPieceBlocks];
};

// Whether the scans give every bit of every coefficient once, and in order. If not, libjpeg-turbo
// may smooth the blocks or fail.
bool is_complete(const Progression& progression) {
  constexpr int kMaxBit = 13;
  constexpr int kUnseen = -1;
  for (int c = 0; c < progression.header.component_count; ++c) {
    int bits[kBlockSize];
    std::ranges::fill(bits, kUnseen);
    for (const Scan& scan : progression.scans) {
      if (!scan.has(c)) continue;
      const bool is_first = scan.previous_bit == 0;
      const bool is_band = scan.first == 0
                               ? scan.last == 0
                               : scan.first <= scan.last && scan.last < kBlockSize &&
                                     std::has_single_bit(scan.components) && bits[0] != kUnseen;
      if (!is_band || scan.bit > kMaxBit || (!is_first && scan.bit != scan.previous_bit - 1)) {
        return false;
      }
      for (int k = scan.first; k <= scan.last; ++k) {
        if (std::exchange(bits[k], scan.bit) != (is_first ? kUnseen : scan.previous_bit))
          return false;
      }
    }
    if (std::ranges::count(bits, 0) != kBlockSize) return false;
  }
  return true;
}

class Decoder {
 public:
  Decoder(std::span<const uint8_t> file, const Header& header, cpu::Planes& planes,
          Workspace& workspace)
      : file_(file), header_(header), planes_(planes), workspace_(workspace) {
    for (int c = 0; c < header.component_count; ++c) lay_out(c);
    allocate();
  }

  bool read(const Scan& scan) {
    const int first = std::countr_zero(scan.components);
    if (scan.first > 0 && first >= planes_.count()) return true;
    for (int c = 0; c < header_.component_count; ++c) {
      if (scan.tables[c] != 0) workspace_.tables[c].build(&file_[scan.tables[c]], scan);
    }
    const std::span<const uint8_t> bytes = workspace_.unstuffer.unstuff_until_marker(scan.data);
    return scan.first == 0
               ? read_dc_scan(bytes, scan, header_, workspace_.tables, components_)
               : read_ac_scan(bytes, scan, workspace_.tables[first], components_[first]);
  }

  bool write_pixels() {
    const Window mcus = planes_.mcus();
    for (int row = mcus.y; row < mcus.y + mcus.height; ++row) {
      for (int plane = 0; plane < planes_.count(); ++plane) {
        const int down = header_.components[plane].vertical;
        for (int y = row * down; y < (row + 1) * down; ++y) {
          if (!transform_row(plane, y)) return false;
        }
      }
      planes_.write_pixels(row);
    }
    return true;
  }

 private:
  void lay_out(int c) {
    const int across = header_.components[c].horizontal;
    const int down = header_.components[c].vertical;
    components_[c].across = (plane_extent(header_.width, header_.max_horizontal / across) + 7) / 8;
    components_[c].down = (plane_extent(header_.height, header_.max_vertical / down) + 7) / 8;
    if (c >= planes_.count()) return;
    const Window mcus = planes_.mcus();
    components_[c].window = {mcus.x * across, mcus.y * down, mcus.width * across,
                             mcus.height * down};
    cpu::load_quantization(file_, header_.components[c], quantization_[c]);
  }

  void allocate() {
    size_t mask_count = 0;
    size_t value_count = 0;
    for (const Coefficients& component : components_) {
      mask_count += component.mask_count();
      value_count += component.value_count();
    }
    uint64_t* masks = workspace_.masks.take(mask_count);
    Values* values = workspace_.values.take(value_count);
    std::memset(masks, 0, mask_count * sizeof(*masks));
    std::memset(values, 0, value_count * sizeof(*values));
    for (Coefficients& component : components_) {
      component.masks = std::exchange(masks, masks + component.mask_count());
      component.values = std::exchange(values, values + component.value_count());
    }
  }

  bool transform_row(int plane, int row) {
    const Coefficients& component = components_[plane];
    const int end = component.window.x + component.window.width;
    for (int x = component.window.x; x < end; x += kPieceBlocks) {
      const int count = std::min(kPieceBlocks, end - x);
      const Values* values = component.block(row, x);
      for (int i = 0; i < count; ++i) {
        reorder(values[i], workspace_.blocks[i], std::make_index_sequence<kBlockSize>());
      }
      if (!cpu::inverse_dct(workspace_.blocks, count, quantization_[plane],
                            planes_.block(plane, row, x), planes_.stride())) {
        return false;
      }
    }
    return true;
  }

  template <size_t... k>
  static void reorder(const Values& values, cpu::Block& block, std::index_sequence<k...>) {
    static constexpr int kPositions[] = {cpu::idct_position(k)...};
    ((block.coefficients[kPositions[k]] = values.at[k]), ...);
  }

  std::span<const uint8_t> file_;
  const Header& header_;
  cpu::Planes& planes_;
  Workspace& workspace_;
  Coefficients components_[kMaxComponents];
  alignas(16) int16_t quantization_[kMaxComponents][kBlockSize];
};

}  // namespace

bool try_decode(std::span<const uint8_t> file, Window window, int channels, uint8_t* pixels) {
  const std::optional<Progression> progression = parse_progression(file);
  if (!progression || !cpu::Planes::supports(progression->header) || !is_complete(*progression) ||
      !cpu::has_vector_kernels()) {
    return false;
  }
  const Header& header = progression->header;
  const size_t blocks =
      static_cast<size_t>(header.mcus_across()) * header.mcus_down() * header.blocks_in_mcu();
  // Each DC value takes a bit or more, so a short file cannot claim much memory.
  if (blocks > std::min(kMaxBlocks, 16 * file.size())) return false;

  thread_local const auto kept = std::make_unique_for_overwrite<Workspace>();
  const bool is_large = blocks * sizeof(Values) + file.size() > kMaxKeptBytes;
  const auto temporary = is_large ? std::make_unique_for_overwrite<Workspace>() : nullptr;
  Workspace& workspace = is_large ? *temporary : *kept;

  cpu::Planes planes(header, window, channels, pixels, workspace.samples);
  Decoder decoder(file, header, planes, workspace);
  for (const Scan& scan : progression->scans) {
    if (!decoder.read(scan)) return false;
  }
  return decoder.write_pixels();
}

}  // namespace feedline::jpeg::progressive
