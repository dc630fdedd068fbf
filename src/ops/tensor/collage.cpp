#include "ops/tensor/collage.h"

#include "ops/shared/dense_strides.h"
#include "ops/view/view.h"

namespace feedline {
namespace {

// With no source yet.
CopyJob job_into(const Tensor& output, const Region& region) {
  const auto strides = dense_strides(output.shape, output.dtype);
  CopyJob job{nullptr, output.data, output.dtype, output.dtype, output.shape.rank()};
  for (int axis = 0; axis < job.rank; ++axis) {
    job.axes[axis] = {.extent = region.extent[axis], .to_stride = strides[axis]};
    job.to += region.anchor[axis] * strides[axis];
  }
  return job;
}

CopyJob piece_job(const SampleContext& sample, const Piece& piece) {
  const Tensor& input = piece.sample == Piece::kOwnSample
                            ? sample.input(piece.input)
                            : sample.peer_input(piece.sample, piece.input);
  const auto strides = dense_strides(piece.source_shape, input.dtype);
  CopyJob job = job_into(sample.output(), piece.target);
  job.from = input.data;
  job.from_type = input.dtype;
  for (int axis = 0; axis < job.rank; ++axis) {
    job.axes[axis].stride = strides[axis];
    job.from += piece.source_anchor[axis] * strides[axis];
  }
  return job;
}

}  // namespace

CopyJob fill_job(const Tensor& output, const Region& region, std::span<const double> fill) {
  CopyJob job = job_into(output, region);
  job.fill = fill;
  if (fill.size() > 1) {
    const int axis = output.layout.find('C');
    job.axes[axis].is_channel = true;
    job.fill = fill.subspan(region.anchor[axis], region.extent[axis]);
  }
  job.rank = std::max(job.rank, 1);
  job.axes[0].end = 0;
  return job;
}

void Collage::add_whole(int input, const Shape& shape, int axis, int64_t start) {
  Region target = whole_region(shape);
  const Shape corner = target.anchor;
  if (start != 0) target.anchor[axis] = start;
  pieces.push_back({input, shape, corner, target});
}

void CollageOperator::plan(const SampleContext& sample) const {
  Collage& collage = sample.state<Collage>();
  collage.output = sample.input();
  collage.pieces.clear();
  collage.blanks.clear();
  collage.fill.clear();
  describe(sample, collage);
  sample.plan_output(collage.output);
  std::erase_if(collage.pieces,
                [](const Piece& piece) { return piece.target.extent.volume() == 0; });
  std::erase_if(collage.blanks, [](const Region& blank) { return blank.extent.volume() == 0; });
}

void CollageOperator::run(const SampleContext& sample) const {
  const Collage& collage = sample.state<Collage>();
  for (const Piece& piece : collage.pieces) run_copy(piece_job(sample, piece));
  for (const Region& blank : collage.blanks)
    run_copy(fill_job(sample.output(), blank, collage.fill));
}

void CollageOperator::launch(const BatchContext& batch) const {
  std::vector<CopyJob> pieces, blanks;
  pieces.reserve(batch.samples().size());
  batch.for_each([&](const SampleContext& sample) {
    const Collage& collage = sample.state<Collage>();
    for (const Piece& piece : collage.pieces) pieces.push_back(piece_job(sample, piece));
    for (const Region& blank : collage.blanks) {
      blanks.push_back(fill_job(sample.output(), blank, collage.fill));
    }
  });
  launch_copies(pieces, batch.gpu());
  launch_copies(blanks, batch.gpu());
}

}  // namespace feedline
