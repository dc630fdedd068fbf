#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "feedline/gpu_queue.h"
#include "feedline/source.h"
#include "kernels/copy/dense.h"

namespace feedline {

/// The copy of an array to dense memory.
StridedArray strided(const ArrayView& array, std::byte* to);
/// Makes that copy on the host.
void copy_dense(const ArrayView& array, std::byte* to);

/// Brings users' arrays into batches, in the right order with their streams. Thread-safe.
class FeedCopier {
 public:
  /// `samples` describes the arrays as the batch will hold them.
  struct Request {
    std::span<const ArrayView> arrays;
    std::vector<Tensor> samples;
    const FeedOptions& options;
    Memory wanted;
    int device_id;
    bool no_copy;
  };

  /// Host arrays stay on the host, in pinned memory if the GPU wants them.
  ProvidedBatch take(Request request);

 private:
  struct Lane;
  struct Lanes;

  ProvidedBatch take_from_gpu(Request& request);
  std::shared_ptr<Lane> borrow_lane(int device_id);

  std::once_flag created_;
  std::shared_ptr<Lanes> lanes_;
};

}  // namespace feedline
