#include "ops/warp/pillow_warp.h"

#include "core/convert.h"
#include "core/fail.h"

namespace feedline {
namespace {

struct PillowPlan {
  std::optional<Planes> shape;
  warp::PillowJob job;
  std::vector<int> table;
};

uint32_t pack_fill(const std::vector<int>& fill, int64_t first_channel) {
  uint32_t word = 0;
  for (size_t i = 0; i < 4 && !fill.empty(); ++i) {
    word |= uint32_t{convert<uint8_t>(fill[(first_channel + i) % fill.size()])} << 8 * i;
  }
  return word;
}

}  // namespace

void PillowWarp::configure(const NodeSetup&) {
  is_linear_warp(interp_);
  if (fill_->size() > 4) {
    fail_argument("expected `fill_value` to have at most 4 values, got {}", fill_->size());
  }
}

void PillowWarp::plan(const SampleContext& sample) const {
  if (sample.input().dtype != DType::uint8) {
    fail_argument("expected uint8 images, got {}", to_string(sample.input().dtype));
  }
  auto& plan = sample.state<PillowPlan>();
  const Planes& shape = plan.shape.emplace(sample.input());
  shape.require_images();
  if (fill_->size() > 1 && std::ssize(*fill_) != shape.channels()) {
    fail_argument("expected `fill_value` to have 1 or {} values, got {}", shape.channels(),
                  fill_->size());
  }
  const auto [matrix, size] = geometry(sample, shape);
  shape.check_has_source(size, !fill_->empty());
  sample.plan_output(shape.resized(size, DType::uint8));
  plan.job = {.input_size = shape.size(),
              .size = size,
              .channels = shape.interleaved_channels(),
              .has_fill = !fill_->empty()};
  plan.job.set_matrix(matrix, is_linear_warp(interp_), plan.table);
}

template <class Body>
void PillowWarp::for_each_job(const SampleContext& sample, const Body& body) const {
  if (sample.output().bytes() == 0) return;
  const auto& plan = sample.state<PillowPlan>();
  const int64_t planes = plan.shape->count();
  warp::PillowJob job = plan.job;
  for (int64_t plane = 0; plane < planes; ++plane) {
    job.input = sample.input().as<uint8_t>() + sample.input().bytes() / planes * plane;
    job.output = sample.output().as<uint8_t>() + sample.output().bytes() / planes * plane;
    job.fill = pack_fill(*fill_, plan.shape->first_channel_of(plane));
    body(job);
  }
}

void PillowWarp::run(const SampleContext& sample) const {
  for_each_job(sample, [](const warp::PillowJob& job) { warp::run(job); });
}

void PillowWarp::launch(const BatchContext& batch) const {
  std::vector<int> tables;
  for (const SampleContext& sample : batch.samples()) {
    const std::vector<int>& table = sample.state<PillowPlan>().table;
    tables.insert(tables.end(), table.begin(), table.end());
  }
  const int* table = batch.gpu().upload<int>(tables);
  std::vector<warp::PillowJob> jobs;
  for (const SampleContext& sample : batch.samples()) {
    for_each_job(sample, [&](const warp::PillowJob& job) { jobs.emplace_back(job).table = table; });
    table += sample.state<PillowPlan>().table.size();
  }
  warp::run(jobs, batch.gpu());
}

}  // namespace feedline
