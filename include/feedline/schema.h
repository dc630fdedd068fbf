#pragma once

#include <memory>
#include <string>
#include <vector>

#include "feedline/arguments.h"

namespace feedline {

/// Who knows an output's shape, and who allocates it.
enum class Execution : int8_t {
  planned,      ///< `plan` gives the shape, the executor allocates, `run` or `launch` fills.
  view,         ///< `plan` gives the shape; the output is the first input's memory.
  computed,     ///< CPU only: `run` finds one sample's shape and allocates it.
  whole_batch,  ///< `launch` sees all samples at once, and allocates or makes views.
};

/// What an operator does with an input.
enum class InputUse : int8_t {
  data,       ///< Read by `run` or `launch`, on the operator's device.
  parameter,  ///< On the CPU, and readable while planning.
  encoded,    ///< A `parameter` that a GPU operator uploads itself, so it is kept in pinned memory.
  upload,     ///< On the CPU, read by `launch`; pinned and contiguous where possible.
  shape,      ///< Only described, never read; on either device.
};

inline bool is_read_while_planning(InputUse use) {
  return use == InputUse::parameter || use == InputUse::encoded;
}

enum class Contiguity : int8_t { unknown, always, follows_input };

/// What the engine knows of an operator before it runs.
struct Schema {
  Schema(std::string_view name, std::string_view doc);
  Schema(const Schema&);
  Schema& operator=(const Schema&);
  ~Schema();

  Schema& cpu() { return set(on_cpu, true); }
  Schema& gpu() { return set(on_gpu, true); }
  /// A GPU operator that reads CPU inputs, which users select with `device="mixed"`.
  Schema& mixed() { return gpu().set(is_mixed, true); }
  /// The default is one `data` input. The last use also holds for any later input.
  Schema& inputs(int least, int most, std::initializer_list<InputUse> uses = {InputUse::data});
  Schema& view() { return set(execution, Execution::view).claim(Contiguity::follows_input); }
  Schema& computed() { return set(execution, Execution::computed); }
  Schema& whole_batch() { return set(execution, Execution::whole_batch); }
  /// A promise about the outputs of an operator that allocates them; the executor checks it.
  Schema& claim(Contiguity promise) { return set(contiguity, promise); }
  /// It draws random numbers, or shuffles, and so takes a seed.
  Schema& random() { return set(is_random, true); }
  /// An output sample may depend on other samples, so the operator handles failed inputs itself.
  Schema& crosses_samples() { return whole_batch().set(is_crossing, true); }
  /// A planned operator whose samples depend on one another; see `Operator::survey`.
  Schema& sees_batch() { return set(has_survey, true); }
  /// A view of the one input that has the sample, of several that each lack some.
  Schema& merges() { return view().claim(Contiguity::unknown).set(is_merge, true); }
  /// Its `run` may wait for storage. If it turns out to, many more threads are given to it.
  Schema& reads_files() { return set(is_reading, true); }
  /// How far the GPU's floats may be from the CPU's, as a share of a sample's largest magnitude.
  /// Integers rounded from them may then differ by 1. By default the devices agree exactly.
  Schema& gpu_within(double bound) { return set(gpu_bound, bound); }
  /// Its GPU work can turn out wrong for a sample; see `Operator::verify`.
  Schema& late_verdict() { return set(has_late_verdict, true); }
  /// It runs users' code, which must see only final inputs and must never be called twice.
  Schema& calls_back() { return whole_batch().set(is_callback, true); }
  /// A GPU operator whose outputs are in pinned host memory.
  Schema& downloads() { return set(is_download, true); }

  bool has_plan() const { return execution == Execution::planned || execution == Execution::view; }
  InputUse use_of(size_t input) const { return input_uses[std::min(input, input_uses.size() - 1)]; }
  /// Names that begin with an underscore are left out of `fn` and the reference.
  bool is_internal() const { return name.starts_with('_'); }

  std::string name;
  std::string doc;
  bool on_cpu = false;
  bool on_gpu = false;
  bool is_mixed = false;
  int min_inputs = 1;
  int max_inputs = 1;
  std::vector<InputUse> input_uses{InputUse::data};
  Execution execution = Execution::planned;
  Contiguity contiguity = Contiguity::unknown;
  bool is_random = false;
  bool is_crossing = false;
  bool has_survey = false;
  bool is_merge = false;
  bool is_reading = false;
  bool has_late_verdict = false;
  bool is_callback = false;
  bool is_download = false;
  double gpu_bound = 0;

  // Filled in by the registry.
  std::vector<ArgumentInfo> arguments;
  std::unique_ptr<Operator> (*create)() = nullptr;

 private:
  template <class T>
  Schema& set(T& field, T value) {
    field = std::move(value);
    return *this;
  }
};

/// Throws, suggesting a near name, if there is no such operator.
const Schema& find_schema(std::string_view name);
/// In order of name.
std::vector<const Schema*> all_schemas();

}  // namespace feedline
