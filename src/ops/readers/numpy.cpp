#include "core/fail.h"
#include "graph/wire.h"
#include "ops/readers/file_arguments.h"
#include "ops/readers/numpy_region.h"
#include "ops/readers/reader.h"
#include "ops/shared/axes.h"
#include "ops/shared/coordinates.h"

namespace feedline {
namespace {

class NumpyReader final : public Reader {
 public:
  void configure(const NodeSetup& setup) override {
    Reader::configure(setup);
    files_.check();
    const int ends = end_.given() + rel_end_.given() + shape_.given() + rel_shape_.given();
    if (start_.given() && rel_start_.given()) {
      fail_argument("expected either `roi_start` or `rel_roi_start`, got both");
    }
    if (ends > 1) {
      fail_argument(
          "expected at most one of `roi_end`, `rel_roi_end`, `roi_shape` and `rel_roi_shape`, got "
          "{}",
          ends);
    }
    if (*policy_ != "error" && *policy_ != "pad" && *policy_ != "trim_to_shape") {
      fail_argument(
          R"(expected `out_of_bounds_policy` to be "error", "pad" or "trim_to_shape", got "{}")",
          *policy_);
    }
    has_region_ = ends > 0 || start_.given() || rel_start_.given();
  }

  int64_t record_count() const override { return files_.index().size(); }
  uint64_t fingerprint() const override { return hash_bytes(*key_, files_.index().fingerprint()); }

  int64_t label(int64_t record) const override {
    const Labels& folders = files_.index().labels();
    return folders.entry_count() > 0 ? folders.at(record, 0).whole + 1 : Reader::label(record);
  }

  Shape extent(int64_t record) const override try {
    const File file(files_.folder(), files_.index().name(record), kHeaderOnly);
    return NpyFile(ByteSource::of(file), *key_).shape();
  } catch (const Error& error) {
    fail(error.kind(), "in \"{}\": {}", files_.index().source(record).location, error.what());
  }

  void open(const PipelineSetup&) override {
    files_.open({.files = {*filter_}, .case_sensitive = true, .takes_loose_files = true},
                {.labels = std::vector<std::string>{}}, Labels());
    if (record_count() == 0) {
      fail_data(
          R"(expected files that match `file_filter` ("{}") in "{}" or its folders, got none)",
          *filter_, files_.index().root());
    }
  }

  void run(const SampleContext& sample) const override {
    sample.set_source(files_.index().source(sample.record()));
    const File file(files_.folder(), files_.index().name(sample.record()),
                    has_region_ ? kHeaderOnly : File::kFirstFetch);
    const NpyFile array(ByteSource::of(file), *key_);
    const Region region =
        has_region_ ? region_in(sample, array.shape()) : whole_region(array.shape());
    read_numpy_region(array, region, *fill_,
                      sample.allocate_output({array.dtype(), region.extent}));
  }

 private:
  static constexpr ByteRange kHeaderOnly{0, 64 << 10};

  Region region_in(const SampleContext& sample, const Shape& array) const {
    const Region region = region_from(Coordinates::from_arguments(sample, start_, rel_start_),
                                      Coordinates::from_arguments(sample, shape_, rel_shape_),
                                      Coordinates::from_arguments(sample, end_, rel_end_),
                                      checked_axes(*axes_, array.rank(), axes_.name()), array);
    if (*policy_ == "error") check_inside(region, array);
    return *policy_ == "trim_to_shape" ? trimmed(region, array) : region;
  }

  using Absolute = SampleArg<std::vector<int64_t>>;
  using Relative = SampleArg<std::vector<float>>;

  FileArguments files_{this,
                       "A folder whose files, and those of its folders, are read. With `files` or "
                       "`file_list`, the folder that relative paths start from. It may be remote.",
                       "A text file with a path on each line. Without `file_root`, relative paths "
                       "start from its folder."};
  Arg<std::string> filter_{this, "file_filter", "*.npy",
                           "A glob pattern for the files of `file_root`."};
  Arg<std::string> key_{this, "key", "The array to take from .npz files that hold several."};
  Absolute start_{this, "roi_start", "Where the region to read starts, in elements; by default 0."};
  Relative rel_start_{this, "rel_roi_start", "Its start, as fractions of the array's extents."};
  Absolute end_{this, "roi_end", "Where the region ends, in elements; by default with the array."};
  Relative rel_end_{this, "rel_roi_end", "Its end, as fractions of the array's extents."};
  Absolute shape_{this, "roi_shape", "The region's extents, in elements."};
  Relative rel_shape_{this, "rel_roi_shape", "Its extents, as fractions of the array's."};
  Arg<std::vector<int>> axes_{this, "roi_axes",
                              "The axes that the region is given for; by default all."};
  Arg<std::string> policy_{
      this, "out_of_bounds_policy", "error",
      "What to do when the region reaches outside the array: \"error\", \"pad\" "
      "with `fill_value`, or \"trim_to_shape\" to keep the part inside."};
  Arg<double> fill_{this, "fill_value", 0, "The value in the padding.", Nan::allowed};
  bool has_region_ = false;
};

FEEDLINE_OPERATOR(NumpyReader,
                  Reader::schema("readers.numpy",
                                 "Reads arrays, or regions of them, from .npy and .npz files.\n\n"
                                 "Files may have either byte order, and C or Fortran order.")
                      .gpu());

}  // namespace
}  // namespace feedline
