#include "kernels/reduce/finish.h"
#include "kernels/reduce/rows.h"
#include "kernels/reduce/slabs.h"

namespace feedline::reduce {
namespace {

constexpr int kMostLanes = 512;
// Narrow rows are taken in multiples of this many, which fills whole vectors.
constexpr int kRowsSideBySide = 32;
// Smaller groups are not worth vectors.
constexpr int kSmallestVectorGroup = 48;

template <class Reducer>
void (*row_adder(DType type))(Rows<Reducer>) {
  if constexpr (std::is_same_v<Reducer, ByteMoments>) {
    if (type == DType::uint8) return row_kernels().byte_moments;
  } else if constexpr (std::is_same_v<Reducer, RealMoments>) {
    if (type == DType::float32) return row_kernels().float_moments;
  } else if constexpr (std::is_same_v<Reducer, Least<int32_t>>) {
    if (type == DType::uint8) return row_kernels().least_byte;
    if (type == DType::float32) return row_kernels().least_float;
  }
  void (*adder)(Rows<Reducer>) = nullptr;
  dispatch_taken<Reducer>(type,
                          [&]<class T>(std::type_identity<T>) { adder = add_rows<Reducer, T, 1>; });
  return adder;
}

template <class Reducer>
class CpuReducer {
 public:
  CpuReducer(const Reduction& reduction, const Job& job)
      : reduction_(reduction), job_(job), slabs_(*job.shape, job.axes) {}

  void run() {
    if (slabs_.output_count() == 0) return;
    const int64_t slab = std::max<int64_t>(slabs_.rows, 1) * slabs_.columns;
    if (slabs_.members.count == 0 && slab < kSmallestVectorGroup) return reduce_small_groups();
    for (int64_t group = 0; group < slabs_.groups.volume; ++group) {
      for (int64_t column = 0; column < slabs_.columns; column += kMostLanes) {
        const auto width = static_cast<int>(std::min<int64_t>(kMostLanes, slabs_.columns - column));
        reduce_columns(slabs_.groups.offset(group) + column, width);
        finish(group * slabs_.columns + column, width);
      }
    }
  }

 private:
  using Held = typename Reducer::Held;

  // Such as the channels of each pixel.
  void reduce_small_groups() {
    const int64_t columns = slabs_.columns, slab = slabs_.rows * columns;
    const int64_t at_once = kMostLanes / columns;
    for (int64_t group = 0; group < slabs_.groups.volume; group += at_once) {
      const int64_t count = std::min(at_once, slabs_.groups.volume - group);
      for (int64_t column = 0; column < columns; ++column) {
        const int64_t first = group * slab + column;
        for (int64_t i = 0; i < count; ++i) pivots_[i * columns + column] = pivot(first + i * slab);
        dispatch_taken<Reducer>(reduction_.from_type, [&]<class T>(std::type_identity<T>) {
          add_small_groups<T>(job_.from + first * sizeof(T), column, count);
        });
      }
      finish(group * columns, static_cast<int>(count * columns));
    }
  }

  template <class T>
  void add_small_groups(const std::byte* from, int64_t column, int64_t count) {
    const int64_t rows = slabs_.rows, columns = slabs_.columns;
    for (int64_t lane = column; lane < count * columns; lane += columns) {
      Held first = Reducer::start(), second = first;
      for (int64_t row = 0; row < rows; ++row, from += columns * sizeof(T)) {
        Reducer::add(first, second, copy::load<T>(from), pivots_[lane]);
      }
      totals_[lane] = total_of<Reducer>(first, second);
    }
  }

  // Rows that are narrow are laid side by side, so several lanes may work on one column.
  void reduce_columns(int64_t origin, int width) {
    int64_t abreast = 1;
    if (width == slabs_.columns) {
      abreast = std::min<int64_t>(kMostLanes / width, slabs_.rows / 16);
      abreast = std::max(abreast, std::min<int64_t>(kMostLanes / width, 8));
      if (abreast > kRowsSideBySide) abreast -= abreast % kRowsSideBySide;
    }
    const auto lanes = static_cast<int>(abreast * width);
    for (int i = 0; i < width; ++i) {
      pivots_[i] = pivot(origin + i);
      totals_[i] = empty_total<Reducer>();
    }
    for (int done = width; done < lanes; done *= 2) {
      std::copy_n(pivots_, std::min(done, lanes - done), pivots_ + done);
    }
    clear(lanes);
    int additions = 0;
    const auto add = [&](int64_t offset, int row_count, int used) {
      additions += row_count;
      if (additions > kMostAdditions) {
        flush(width, lanes);
        clear(lanes);
        additions = row_count;
      }
      add_rows_({job_.from + offset * size_of(reduction_.from_type), abreast * slabs_.columns,
                 row_count, used, first_, second_, pivots_});
    };
    const int64_t wide_rows = slabs_.rows / abreast, rest = slabs_.rows % abreast;
    for (int64_t member = 0; slabs_.rows > 0 && member < slabs_.members.volume; ++member) {
      const int64_t slab = origin + slabs_.members.offset(member);
      for (int64_t row = 0; row < wide_rows; row += kMostAdditions) {
        add(slab + row * abreast * slabs_.columns,
            static_cast<int>(std::min<int64_t>(kMostAdditions, wide_rows - row)), lanes);
      }
      if (rest > 0) add(slab + wide_rows * lanes, 1, static_cast<int>(rest * width));
    }
    flush(width, lanes);
  }

  void clear(int lanes) {
    std::fill_n(first_, lanes, Reducer::start());
    std::fill_n(second_, lanes, Reducer::start());
  }

  void flush(int width, int lanes) {
    for (int i = 0; i < width; ++i) {
      auto total = totals_[i];
      for (int lane = i; lane < lanes; lane += width) {
        Reducer::merge(total, total_of<Reducer>(first_[lane], second_[lane]));
      }
      totals_[i] = total;
    }
  }

  Held pivot(int64_t offset) const {
    return pivot_of<Reducer>(reduction_, job_.from, offset, slabs_.reduced_count());
  }

  [[gnu::flatten]] void finish(int64_t first_output, int count) const {
    // The stores cannot alias copies.
    const Reduction reduction = reduction_;
    const Job job = job_;
    const int64_t reduced = slabs_.reduced_count();
    const double reciprocal = reciprocal_of_divisor(reduction, reduced);
    for (int i = 0; i < count; ++i) {
      Output{reduction, job, first_output + i, reduced, reciprocal}.finish(totals_[i], pivots_[i]);
    }
  }

  const Reduction& reduction_;
  const Job& job_;
  const Slabs slabs_;
  void (*const add_rows_)(Rows<Reducer>) = row_adder<Reducer>(reduction_.from_type);
  alignas(64) Held first_[kMostLanes], second_[kMostLanes], pivots_[kMostLanes];
  typename Reducer::Total totals_[kMostLanes];
};

}  // namespace

void run(const Reduction& reduction, const Job& job) {
  dispatch_reducer(reduction,
                   [&]<class Reducer>(Reducer) { CpuReducer<Reducer>(reduction, job).run(); });
}

}  // namespace feedline::reduce
