#include "c_api/handles.h"
#include "device/runtime.h"

using namespace feedline;
using namespace feedline::c_api;

namespace {

bool has(const feedline_feed& feed, uint64_t flag) { return (feed.flags & flag) != 0; }

std::shared_ptr<void> owner_of(const feedline_feed& feed) {
  if (feed.release == nullptr) return nullptr;
  return {feed.release_context, feed.release};
}

void check(const feedline_feed& feed, int batch_size) {
  check_flags(feed.flags, FEEDLINE_FEED_UNIFORM | FEEDLINE_FEED_NO_COPY | FEEDLINE_FEED_COPY |
                              FEEDLINE_FEED_ASYNC);
  if (has(feed, FEEDLINE_FEED_NO_COPY) && has(feed, FEEDLINE_FEED_COPY)) {
    fail_argument("expected FEEDLINE_FEED_COPY or FEEDLINE_FEED_NO_COPY, got both");
  }
  if (feed.sample_count < 0 || feed.sample_count > batch_size) {
    fail_argument("expected `sample_count` from 0 to {}, the pipeline's batch size, got {}",
                  batch_size, feed.sample_count);
  }
  if (feed.ndim < 0 || feed.ndim > kMaxRank) {
    fail_argument("expected `ndim` from 0 to {}, got {}", kMaxRank, feed.ndim);
  }
  if (feed.data != nullptr && feed.samples != nullptr) {
    fail_argument("expected `data` or `samples`, got both");
  }
}

FeedOptions options_of(const feedline_feed& feed) {
  FeedOptions options{.device = to_device(feed.device), .stream = feed.stream};
  if (feed.layout != nullptr) options.layout = feed.layout;
  if (has(feed, FEEDLINE_FEED_NO_COPY | FEEDLINE_FEED_COPY)) {
    options.no_copy = has(feed, FEEDLINE_FEED_NO_COPY);
  }
  options.like = {.dtype = to_dtype(feed.dtype), .layout = options.layout};
  for (int axis = 0; axis < feed.ndim; ++axis) options.like.shape.push_back(0);
  return options;
}

std::vector<ArrayView> samples_of(const feedline_feed& feed, const std::shared_ptr<void>& owner) {
  const auto writable = [](const void* address) {
    return static_cast<std::byte*>(const_cast<void*>(address));
  };
  const size_t step = has(feed, FEEDLINE_FEED_UNIFORM) ? 0 : feed.ndim;
  std::vector<ArrayView> samples(feed.sample_count);
  std::byte* next = writable(feed.data);
  for (size_t i = 0; i < samples.size(); ++i) {
    Tensor& sample = samples[i].tensor;
    sample.dtype = to_dtype(feed.dtype);
    sample.shape = Shape(items(feed.shapes + i * step, feed.ndim, "shapes"));
    if (feed.samples != nullptr) {
      sample.data = writable(feed.samples[i]);
      // Owners that differ keep one CUDA copy from spanning two neighbouring allocations.
      sample.owner = std::shared_ptr<void>(owner, sample.data);
    } else if (next != nullptr) {
      sample.data = next;
      sample.owner = owner;
      next += sample.bytes();
    }
    if (feed.sources != nullptr) {
      sample.source =
          std::make_shared<Source>(Source{std::string(text(feed.sources[i], "sources[i]"))});
    }
  }
  return samples;
}

}  // namespace

feedline_status feedline_pipeline_feed(feedline_pipeline* pipeline, const char* input,
                                       const feedline_feed* feed) {
  return guarded([&] {
    const feedline_feed given = read_struct(feed, "feed");
    // First, so that the memory is released whatever fails.
    const std::shared_ptr<void> owner = owner_of(given);
    Pipeline& engine = deref(pipeline, "pipeline").engine;
    const std::string_view name = text(input, "input");
    check(given, engine.options().batch_size);
    ProvidedBatch batch = engine.accept(name, samples_of(given, owner), options_of(given));
    if (batch.ready && !has(given, FEEDLINE_FEED_ASYNC)) {
      cuda::synchronize_event(batch.ready.get());
    }
    engine.push(name, std::move(batch));
  });
}
