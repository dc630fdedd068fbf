#include "graph/dali_arguments.h"

namespace feedline {
namespace {

struct Ignored {
  std::string_view op_prefix;
  std::vector<std::string_view> arguments;
};

const std::vector<Ignored>& ignored_table() {
  static const std::vector<Ignored> table = {
      {"", {"bytes_per_sample_hint"}},
      {"readers.",
       {"dont_use_mmap", "initial_fill", "lazy_init", "prefetch_queue_depth", "read_ahead",
        "skip_cached_images", "tensor_init_bytes"}},
      {"readers.nemo_asr", {"normalize_text"}},
      {"readers.numpy", {"cache_header_information", "register_buffers", "use_o_direct"}},
      {"readers.tfrecord", {"use_o_direct"}},
      {"readers.video", {"additional_decode_surfaces", "skip_vfr_check"}},
      {"readers.video_resize", {"minibatch_size", "temp_buffer_hint"}},
      // DALI leaves out a range's end frame whatever this says.
      {"experimental.readers.video", {"file_list_include_end"}},
      {"experimental.decoders.video", {"affine", "build_index"}},
      {"experimental.inputs.video", {"affine"}},
      {"io.file.read", {"dont_use_mmap", "use_o_direct"}},
      // Pixels are always Pillow's, so the choices of IDCT and upsampling are here too.
      {"decoders.image",
       {"affine", "cache_batch_copy", "cache_debug", "cache_size", "cache_threshold", "cache_type",
        "device_memory_padding", "device_memory_padding_jpeg2k", "host_memory_padding",
        "host_memory_padding_jpeg2k", "hw_decoder_load", "hybrid_huffman_threshold",
        "jpeg_fancy_upsampling", "memory_stats", "preallocate_height_hint",
        "preallocate_width_hint", "split_stages", "use_chunk_allocator", "use_fast_idct"}},
      {"resize", {"image_type", "minibatch_size", "temp_buffer_hint"}},
      {"random_resized_crop", {"minibatch_size", "temp_buffer_hint"}},
      {"experimental.tensor_resize", {"minibatch_size", "temp_buffer_hint"}},
      // Finding the objects takes no longer than recognizing the input would.
      {"segmentation.random_object_bbox", {"cache_objects"}},
      {"crop", {"image_type"}},
      {"slice", {"image_type"}},
      {"color_twist", {"image_type"}},
      {"hue", {"image_type"}},
      {"saturation", {"image_type"}},
  };
  return table;
}

struct Renamed {
  std::string_view op, old_name, new_name;
};

constexpr Renamed kRenamed[] = {
    {"crop", "output_dtype", "dtype"},
    {"crop_mirror_normalize", "output_dtype", "dtype"},
    {"lookup_table", "output_dtype", "dtype"},
    {"peek_image_shape", "type", "dtype"},
    {"readers.coco", "dump_meta_files", "save_preprocessed_annotations"},
    {"readers.coco", "dump_meta_files_path", "save_preprocessed_annotations_dir"},
    {"readers.coco", "meta_files_path", "preprocessed_annotations"},
    {"readers.coco", "save_img_ids", "image_ids"},
    {"rotate", "output_dtype", "dtype"},
    {"slice", "output_dtype", "dtype"},
    {"warp_affine", "output_dtype", "dtype"},
};

}  // namespace

std::vector<std::string_view> ignored_arguments(std::string_view op) {
  constexpr std::string_view kTwin = "experimental.";
  const std::string_view plain = op.substr(op.starts_with(kTwin) ? kTwin.size() : 0);
  std::vector<std::string_view> names;
  for (const auto& [prefix, arguments] : ignored_table()) {
    if (op.starts_with(prefix) || plain.starts_with(prefix)) {
      names.insert(names.end(), arguments.begin(), arguments.end());
    }
  }
  return names;
}

std::string_view current_argument_name(std::string_view op, std::string_view argument) {
  for (const Renamed& renamed : kRenamed) {
    if (renamed.op == op && renamed.old_name == argument) return renamed.new_name;
  }
  return argument;
}

}  // namespace feedline
