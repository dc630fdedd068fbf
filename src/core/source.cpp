#include "feedline/source.h"

#include "core/fail.h"

namespace feedline {

int64_t RecordSource::label(int64_t) const {
  fail_argument(
      "expected `weights`, since this reader does not know its samples' classes beforehand");
}

Shape RecordSource::extent(int64_t) const {
  fail_argument(
      "expected `sample_sizes`, since this reader does not know its samples' sizes beforehand");
}

std::unique_ptr<PartReader> RecordSource::open_part(int64_t, std::string_view) const {
  fail(ErrorKind::internal, "a source with parts needs an `open_part` method");
}

ProvidedBatch ProvidedBatch::part(int begin, int end) const {
  const auto first = batch.samples().begin();
  ProvidedBatch result{
      {{first + begin, first + end}, batch.device(), batch.device_id(), batch.like()}, ready};
  if (!failures.empty()) result.failures.assign(failures.begin() + begin, failures.begin() + end);
  result.is_repeat = is_repeat;
  return result;
}

}  // namespace feedline
