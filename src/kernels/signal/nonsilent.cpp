#include "kernels/signal/nonsilent.h"

#include <algorithm>

namespace feedline::dsp {

void run_job(const NonsilentJob& job) {
  const int64_t runs = job.run_count();
  double peak = 0;
  for (int64_t run = 0; run < runs && job.reference == 0; ++run) {
    peak = std::max(peak, job.scan(run, std::numeric_limits<double>::infinity()).peak);
  }
  const double threshold = job.threshold(peak);
  LoudRange loud;
  int64_t first = 0;
  while (first < runs && loud.last < 0) loud = job.scan(first++, threshold).loud;
  for (int64_t run = runs - 1; run >= first; --run) {
    if (const int last = job.scan(run, threshold).loud.last; last >= 0) {
      loud.last = last;
      break;
    }
  }
  job.report(loud);
}

}  // namespace feedline::dsp
