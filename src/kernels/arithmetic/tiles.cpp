// The CPU runs each step on a tile that stays in the first-level cache. Values that are the same in
// every tile, such as scalars and numbers for each channel, are computed for the first one only.
#include <numeric>

#include "kernels/arithmetic/broadcast.h"
#include "kernels/arithmetic/job.h"
#include "kernels/arithmetic/tile_kernels.h"
#include "kernels/copy/vector_kernels.h"

namespace feedline::arithmetic {
namespace {

constexpr int kTileBytes = 3072;
// A word is repeated in stores of this many, which may reach past the tile.
constexpr int kRepeatStore = 4;

void apply_wide(const Step& step, Words<uint64_t, int> words) {
  if (!is_costly(step.op)) return apply_cheap(step, words);
  if (step.lane != Lane::float32) return apply_costly_to_tile(step, words);
  // A function must give the same bits whatever else is in its formula.
  uint32_t left[kTileBytes / sizeof(uint64_t)], right[kTileBytes / sizeof(uint64_t)];
  std::copy_n(words.left, words.count, left);
  std::copy_n(words.right, words.count, right);
  vector_tile_kernels().apply(step, {left, right, right, words.count});
  std::copy_n(right, words.count, words.to);
}

template <class Word>
class TileEvaluator {
 public:
  TileEvaluator(const Formula& formula, const Job& job, const TileKernels<Word>& kernels)
      : formula_(formula), job_(job), kernels_(kernels), total_(job.shape->volume()) {}

  void run() {
    if (total_ == 0) return;
    choose_tile_length();
    for (first_ = 0; first_ < total_; first_ += length_) {
      count_ = static_cast<int>(std::min<int64_t>(length_, total_ - first_));
      run_tile(job_.to + first_ * size_of(formula_.output));
    }
  }

 private:
  static constexpr int kCapacity = kTileBytes / sizeof(Word);

  struct Value {
    const Word* words;
    Word* buffer;
    bool is_fixed;  // The same in every tile.
  };

  // A whole number of the short periods.
  void choose_tile_length() {
    int64_t common = 1;
    for (int i = 0; i < formula_.input_count; ++i) {
      if (job_.inputs[i].shape == nullptr) continue;
      broadcasts_[i] = Broadcast(*job_.inputs[i].shape, *job_.shape);
      is_fixed_[i] = false;
      if (broadcasts_[i].is_dense()) continue;
      const int64_t period = broadcasts_[i].period();
      is_fixed_[i] = period <= kCapacity && std::lcm(common, period) <= kCapacity;
      if (is_fixed_[i]) common = std::lcm(common, period);
    }
    length_ = common == 1 ? kCapacity : static_cast<int>(kCapacity / common * common);
  }

  void run_tile(std::byte* to) {
    const bool writes_words = formula_.stores_bits() && size_of(formula_.output) == sizeof(Word);
    Value stack[kMaxDepth] = {};
    int depth = 0, leaves = 0;
    for (int i = 0; i < formula_.step_count; ++i) {
      const Step& step = formula_.steps[i];
      prefetch_share(i);
      if (loads_floats(i)) {
        Word* buffer = buffers_[leaves++];
        widen_to_floats(step, first_, count_, buffer);
        stack[depth++] = {buffer, buffer, false};
        prefetch_share(++i);
        continue;
      }
      if (is_leaf(step.op)) {
        stack[depth++] = load(step, buffers_[leaves++]);
        continue;
      }
      const Value right = stack[depth - 1];
      if (is_binary(step.op)) --depth;
      const Value left = stack[depth - 1];
      const bool is_fixed = left.is_fixed && right.is_fixed;
      Word* result = left.is_fixed ? right.buffer : left.buffer;
      if (writes_words && !is_fixed && i + 1 == formula_.step_count) {
        return apply(step, {left.words, right.words, reinterpret_cast<Word*>(to), count_});
      }
      if (!is_fixed || first_ == 0) apply(step, {left.words, right.words, result, count_});
      stack[depth - 1] = {result, result, is_fixed};
    }
    store(stack[0].words, to);
  }

  // Whether a step loads narrow integers that the next converts, which one pass can do.
  bool loads_floats(int index) const {
    const Step& step = formula_.steps[index];
    return sizeof(Word) == sizeof(float) && step.op == Op::input && step.type != DType::boolean &&
           size_of(step.type) <= 2 && index + 1 < formula_.step_count &&
           formula_.steps[index + 1].op == Op::to_float32 && broadcasts_[step.input].is_dense();
  }

  // Only the last step writes to memory. Each asks for its share of the next tile, so that the
  // transfers overlap with the other steps.
  void prefetch_share(int step) const {
    constexpr int kCacheLine = 64;
    if (first_ + 2 * length_ > total_) return;
    const std::byte* next = job_.to + (first_ + length_) * size_of(formula_.output);
    const int bytes = length_ * size_of(formula_.output), gap = formula_.step_count * kCacheLine;
    for (int offset = step * kCacheLine; offset < bytes; offset += gap) {
      __builtin_prefetch(next + offset, 1);
    }
  }

  void apply(const Step& step, const Words<Word, int>& words) const {
    if (step.op != Op::look_up) return kernels_.apply(step, words);
    const std::byte* table = job_.inputs[step.input].data;
    copy::dispatch_size(size_of(step.type), [&]<class Bits>(std::type_identity<Bits>) {
      const auto last = static_cast<Word>(step.constant);
      for (int i = 0, count = words.count; i < count; ++i) {
        words.to[i] = copy::load<Bits>(table + std::min(words.right[i], last) * sizeof(Bits));
      }
    });
  }

  Value load(const Step& step, Word* buffer) {
    if (step.op == Op::constant) {
      if (first_ == 0) std::fill_n(buffer, count_, static_cast<Word>(step.constant));
      return {buffer, buffer, true};
    }
    const Broadcast& broadcast = broadcasts_[step.input];
    if (!broadcast.is_dense()) {
      if (!is_fixed_[step.input] || first_ == 0) spread(step, broadcast, buffer);
      return {buffer, buffer, is_fixed_[step.input]};
    }
    if (size_of(step.type) == sizeof(Word) && step.type != DType::boolean) {
      return {reinterpret_cast<const Word*>(job_.inputs[step.input].data) + first_, buffer, false};
    }
    widen(step, first_, count_, buffer);
    return {buffer, buffer, false};
  }

  void widen(const Step& step, int64_t offset, int count, Word* to) const {
    if (sizeof(Word) == sizeof(float) && step.type == DType::float16) {
      return widen_to_floats(step, offset, count, to);
    }
    kernels_.widen(address(step, offset), step.type, count, to);
  }

  void widen_to_floats(const Step& step, int64_t offset, int count, Word* to) const {
    copy::vector_kernels().widen(address(step, offset), step.type, nullptr, count,
                                 reinterpret_cast<std::byte*>(to));
  }

  const std::byte* address(const Step& step, int64_t offset) const {
    return job_.inputs[step.input].data + offset * size_of(step.type);
  }

  void spread(const Step& step, const Broadcast& broadcast, Word* to) {
    const std::span runs(broadcast.runs, broadcast.count);
    if (runs[0].stride != 0) return gather(step, runs, first_, count_, to);
    const int64_t repeats = runs[0].extent, first = first_ / repeats;
    const auto count = static_cast<int>((first_ + count_ - 1) / repeats - first + 1);
    if (runs.size() == 1) {
      widen(step, 0, 1, distinct_);
    } else {
      gather(step, runs.subspan(1), first, count, distinct_);
    }
    int64_t begin = 0, end = (first + 1) * repeats - first_;
    if (repeats <= kRepeatStore) {
      for (int i = 0; i < count; ++i, begin = end, end += repeats) {
        std::fill_n(to + begin, kRepeatStore, Word{distinct_[i]});
      }
      return;
    }
    for (int i = 0; i < count; ++i, begin = end, end += repeats) {
      std::fill(to + begin, to + std::min<int64_t>(end, count_), Word{distinct_[i]});
    }
  }

  // The first run moves through the input, and so the second repeats it.
  void gather(const Step& step, std::span<const Broadcast::Run> runs, int64_t first, int64_t count,
              Word* to) const {
    const int64_t row = runs[0].extent;
    for (int64_t taken = 0; count > 0; first += taken, to += taken, count -= taken) {
      int64_t offset = 0, rest = first;
      for (const Broadcast::Run& run : runs) {
        offset += rest % run.extent * run.stride;
        rest /= run.extent;
      }
      taken = std::min(count, row - first % row);
      widen(step, offset, static_cast<int>(taken), to);
      if (taken < row || runs.size() == 1) continue;
      taken = std::min(count, (runs[1].extent - first / row % runs[1].extent) * row);
      for (int64_t done = row; done < taken; done *= 2) {
        std::copy_n(to, std::min(done, taken - done), to + done);
      }
    }
  }

  void store(const Word* words, std::byte* to) {
    const auto* from = reinterpret_cast<const std::byte*>(words);
    if (formula_.stores_bits()) return kernels_.narrow(words, size_of(formula_.output), count_, to);
    if (formula_.result == Lane::float64) {
      return copy::narrow_each<double>(from, formula_.output, count_, to);
    }
    if constexpr (sizeof(Word) > sizeof(float)) {
      from = reinterpret_cast<const std::byte*>(distinct_);
      kernels_.narrow(words, sizeof(float), count_, reinterpret_cast<std::byte*>(distinct_));
    }
    copy::vector_kernels().narrow(from, formula_.output, count_, to);
  }

  const Formula& formula_;
  const Job& job_;
  const TileKernels<Word> kernels_;
  const int64_t total_;
  int length_ = 0;
  int64_t first_ = 0;
  int count_ = 0;
  Broadcast broadcasts_[kMaxInputs];
  bool is_fixed_[kMaxInputs];
  alignas(64) Word distinct_[kCapacity];
  alignas(64) Word buffers_[kMaxTokens][kCapacity + 64 / sizeof(Word)];  // One for each leaf.
};

}  // namespace

void evaluate(const Formula& formula, const Job& job) {
  if (formula.is_wide) {
    TileEvaluator<uint64_t>(formula, job, {widen_words, apply_wide, narrow_words}).run();
  } else if (formula.is_bytewise) {
    TileEvaluator<uint8_t>(formula, job, byte_tile_kernels()).run();
  } else {
    TileEvaluator<uint32_t>(formula, job, vector_tile_kernels()).run();
  }
}

}  // namespace feedline::arithmetic
