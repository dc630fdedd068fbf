#include "feedline/source.h"

namespace feedline {

ProvidedBatch ProvidedBatch::part(int begin, int end) const {
  const auto first = batch.samples().begin();
  ProvidedBatch result{
      {{first + begin, first + end}, batch.device(), batch.device_id(), batch.like()}, ready};
  if (!failures.empty()) result.failures.assign(failures.begin() + begin, failures.begin() + end);
  result.is_repeat = is_repeat;
  return result;
}

}  // namespace feedline
