#pragma once

#include "ops/readers/reader.h"
#include "ops/video/clip_device.h"
#include "ops/video/frame_padding.h"
#include "ops/video/video_files.h"

namespace feedline {

/// The base of the video readers, whose records are clips. They differ in how they cut a video.
class ClipReader : public Reader {
 public:
  static Schema schema(std::string_view name, std::string_view doc);

  void configure(const NodeSetup& setup) override;
  int output_count() const final;
  void open(const PipelineSetup& setup) final;

  int64_t record_count() const final { return first_records_.back(); }
  uint64_t fingerprint() const final;
  int64_t label(int64_t record) const final { return files_.label(entry_of(record)); }
  Shape extent(int64_t record) const final;

  void plan(const SampleContext& sample) const final;
  void run(const SampleContext& sample) const final;
  void prepare(const SampleContext& sample) const final;
  void launch(const BatchContext& batch) const final;

 protected:
  /// How a list's bounds become frames.
  struct BoundRules {
    bool counts_frames = false;
    bool rounds_start_up = false;
    bool rounds_end_up = false;
  };

  virtual BoundRules bound_rules() const = 0;
  /// In a range of so many frames, which is not empty.
  virtual int64_t count_clips(int64_t frames) const = 0;
  virtual FramePadding padding() const = 0;
  /// Sets what the plan has beyond its frames and colour space.
  virtual void complete(Clip::Plan& plan, const SampleContext& sample) const = 0;

  int sequence_length() const { return *sequence_length_; }
  int stride() const { return *stride_; }
  int64_t step() const { return *step_ > 0 ? *step_ : int64_t{*sequence_length_} * *stride_; }

 private:
  struct State;

  FrameRange range_of(int64_t entry) const;
  int64_t entry_of(int64_t record) const;
  /// Calls `copy(to, from, bytes)` for each output after the frames.
  template <class Copy>
  void copy_notes(const SampleContext& sample, const Copy& copy) const;

  VideoFiles files_{this};
  Arg<int> sequence_length_{this, "sequence_length", required, "The number of frames in a clip."};
  Arg<int> stride_{this, "stride", 1, "The distance between a clip's frames."};
  Arg<int> step_{this, "step", -1,
                 "The distance between the starts of clips. Below 1, it is `sequence_length` "
                 "times `stride`."};
  Arg<ImageType> image_type_{this, "image_type", ImageType::rgb,
                             "RGB, or YCbCr for the stored values at full resolution."};
  Arg<bool> frame_numbers_{this, "enable_frame_num", false,
                           "Whether to add an output: the number of the clip's first frame."};
  Arg<bool> timestamps_{this, "enable_timestamps", false,
                        "Whether to add an output: each frame's time in seconds from the video's "
                        "first frame, as float64; -1 for constant padding."};

  ClipDevice device_;
  std::vector<int64_t> first_records_;  // Of each entry, and one more.
};

}  // namespace feedline
