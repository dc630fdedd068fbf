#include "ops/sources/feed_copier.h"

#include <cstring>

#include "core/fail.h"
#include "device/runtime.h"
#include "device/transfer.h"
#include "ops/shared/dense_strides.h"

namespace feedline {
namespace {

constexpr size_t kMostIdleLanes = 16;

bool is_dense(const ArrayView& array) {
  if (!array.strides || array.tensor.bytes() == 0) return true;
  const auto dense = dense_strides(array.tensor.shape, array.tensor.dtype);
  for (int axis = 0; axis < array.tensor.shape.rank(); ++axis) {
    if (array.tensor.shape[axis] > 1 && (*array.strides)[axis] != dense[axis]) return false;
  }
  return true;
}

bool is_usable_in_place(const ArrayView& array) {
  return is_dense(array) &&
         reinterpret_cast<uintptr_t>(array.tensor.data) % size_of(array.tensor.dtype) == 0;
}

// Arrays that are to be downloaded may be on any GPU.
int find_gpu(std::span<const ArrayView> arrays, int device_id, bool stays_on_gpu) {
  const auto first = std::ranges::find_if(arrays, [](auto& a) { return a.tensor.bytes() > 0; });
  if (first == arrays.end()) return device_id;
  const int found = cuda::device_of(first->tensor.data);
  if (found < 0) fail_argument("expected arrays on a GPU, got them in host memory");
  if (stays_on_gpu && found != device_id) {
    fail_argument("expected arrays on the pipeline's GPU {}, got them on GPU {}", device_id, found);
  }
  return found;
}

}  // namespace

StridedArray strided(const ArrayView& array, std::byte* to) {
  return {array.tensor.data, array.tensor.shape,
          array.strides.value_or(dense_strides(array.tensor.shape, array.tensor.dtype)),
          size_of(array.tensor.dtype), to};
}

void copy_dense(const ArrayView& array, std::byte* to) {
  if (!is_dense(array)) {
    densify(strided(array, to));
  } else if (const size_t bytes = array.tensor.bytes(); bytes > 0) {
    std::memcpy(to, array.tensor.data, bytes);
  }
}

// The stream and event of one batch on its way in.
struct FeedCopier::Lane {
  explicit Lane(int device_id) : queue(device_id), event(cuda::create_event()) {}
  ~Lane() { cuda::destroy_event(event); }
  Lane(const Lane&) = delete;
  Lane& operator=(const Lane&) = delete;

  GpuQueue queue;
  cuda::EventHandle event;
};

struct FeedCopier::Lanes {
  std::mutex mutex;
  std::vector<std::unique_ptr<Lane>> idle;
};

ProvidedBatch FeedCopier::take(Request request) {
  request.no_copy = request.no_copy && std::ranges::all_of(request.arrays, is_usable_in_place);
  if (request.options.device == Device::gpu) return take_from_gpu(request);
  if (!request.no_copy) {
    place_end_to_end(request.samples,
                     request.wanted == Memory::host ? Memory::host : Memory::pinned,
                     request.device_id);
    for (size_t i = 0; i < request.arrays.size(); ++i) {
      copy_dense(request.arrays[i], request.samples[i].data);
    }
  }
  return {{std::move(request.samples), Device::cpu, request.device_id, request.options.like}};
}

ProvidedBatch FeedCopier::take_from_gpu(Request& request) {
  cuda::require_device(request.device_id);
  const bool stays_on_gpu = request.wanted == Memory::gpu;
  request.device_id = find_gpu(request.arrays, request.device_id, stays_on_gpu);
  const cuda::DeviceScope scope(request.device_id);
  const std::shared_ptr<Lane> lane = borrow_lane(request.device_id);
  GpuQueue& queue = lane->queue;
  StreamHandle producer = request.options.stream.value_or(nullptr);
  cuda::record_event(lane->event, producer);
  bool is_complete = false;

  if (!request.no_copy || !stays_on_gpu) {
    cuda::stream_wait_event(queue.stream(), lane->event);
    queue.hold(place_end_to_end(request.samples, Memory::gpu, request.device_id));
    std::vector<StridedArray> copies;
    for (size_t i = 0; i < request.arrays.size(); ++i) {
      copies.push_back(strided(request.arrays[i], request.samples[i].data));
      queue.hold(request.arrays[i].tensor.owner);
    }
    densify(copies, queue);
    cuda::record_event(lane->event, queue.stream());
    // Either way, the user may overwrite the arrays as soon as the call returns.
    if (request.options.stream && stays_on_gpu) {
      cuda::stream_wait_event(producer, lane->event);
    } else {
      queue.finish();
      is_complete = true;
    }
  }
  Batch batch(std::move(request.samples), Device::gpu, request.device_id, request.options.like);
  if (!stays_on_gpu) return {copy_batch(batch, Device::cpu, request.device_id)};
  return {std::move(batch), is_complete ? nullptr : std::shared_ptr<void>(lane, lane->event)};
}

std::shared_ptr<FeedCopier::Lane> FeedCopier::borrow_lane(int device_id) {
  std::call_once(created_, [&] { lanes_ = std::make_shared<Lanes>(); });
  std::unique_lock lock(lanes_->mutex);
  std::erase_if(lanes_->idle, [&](auto& idle) { return idle->queue.device_id() != device_id; });
  if (lanes_->idle.empty()) lanes_->idle.push_back(std::make_unique<Lane>(device_id));
  Lane* lane = lanes_->idle.back().release();
  lanes_->idle.pop_back();
  lock.unlock();
  return {lane, [lanes = lanes_](Lane* used) {
            std::unique_ptr<Lane> returned(used);
            try {
              returned->queue.finish();
              const std::lock_guard guard(lanes->mutex);
              if (lanes->idle.size() < kMostIdleLanes) lanes->idle.push_back(std::move(returned));
            } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the lane is dropped instead.
            }
          }};
}

}  // namespace feedline
