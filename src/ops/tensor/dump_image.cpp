#include <cerrno>
#include <cstdio>
#include <system_error>

#include "core/fail.h"
#include "feedline/operator.h"
#include "feedline/transfer.h"

namespace feedline {
namespace {

constexpr const char* kDumpImageDoc = R"(Saves images for debugging, and passes them on unchanged.

Sample `i` of each batch replaces the binary PPM or PGM file `i-SUFFIX-0.ppm` in the working folder.
Images are HWC and uint8, with 1 or 3 channels.)";

void save_netpbm(const Tensor& image, const std::string& path) {
  const std::string header =
      fmt::format("P{}\n{} {}\n255\n", image.shape[2] == 1 ? 5 : 6, image.shape[1], image.shape[0]);
  std::FILE* file = std::fopen(path.c_str(), "wb");
  const bool written = file != nullptr && std::fputs(header.c_str(), file) >= 0 &&
                       (image.bytes() == 0 || std::fwrite(image.data, image.bytes(), 1, file) == 1);
  if ((file != nullptr && std::fclose(file) != 0) || !written) {
    fail_argument("expected to write {}, got: {}", path, std::generic_category().message(errno));
  }
}

class DumpImage : public Operator {
  void configure(const NodeSetup& setup) override {
    device_ = setup.device;
    if (*layout_ != "HWC")
      fail_argument(R"(expected `input_layout` to be "HWC", got "{}")", layout_->view());
    if (suffix_->find_first_of(std::string_view("/\0", 2)) != std::string::npos) {
      fail_argument(R"(expected a `suffix` that can be part of a file's name, got "{}")", *suffix_);
    }
  }

  void open(const PipelineSetup& setup) override { device_id_ = setup.device_id; }

  void launch(const BatchContext& batch) const override {
    batch.for_each([&](const SampleContext& sample) {
      const Tensor& image = sample.input();
      if (image.dtype != DType::uint8 || image.shape.rank() != 3 ||
          (image.shape[2] != 1 && image.shape[2] != 3)) {
        fail_argument("expected a uint8 image with 1 or 3 channels last, got {} of shape {}",
                      to_string(image.dtype), to_string(image.shape));
      }
      const std::string path = fmt::format("{}-{}-0.ppm", sample.index(), *suffix_);
      save_netpbm(device_ == Device::cpu
                      ? image
                      : copy_batch({{image}, device_, device_id_}, Device::cpu, device_id_)[0],
                  path);
      sample.set_output(image);
    });
  }

  Arg<std::string> suffix_{this, "suffix", "", "Goes into the files' names."};
  Arg<Layout> layout_{this, "input_layout", "HWC", "The images' layout, which must be HWC."};
  Device device_ = Device::cpu;
  int device_id_ = 0;
};

// As a callback it sees finished pixels, and iterations take turns at the files.
FEEDLINE_OPERATOR(DumpImage, Schema("dump_image", kDumpImageDoc).cpu().gpu().calls_back());

}  // namespace
}  // namespace feedline
