#include "core/fail.h"
#include "io/file_index.h"
#include "ops/readers/storage_arguments.h"
#include "ops/readers/whole_file.h"
#include "ops/shared/byte_input.h"

namespace feedline {
namespace {

class FileRead final : public Operator {
 public:
  void configure(const NodeSetup&) override { storage_.options(); }
  void open(const PipelineSetup&) override { folder_.emplace(*root_, storage_.options()); }

  void run(const SampleContext& sample) const override {
    std::string path(bytes_of(sample.input()));
    path.erase(path.find_last_not_of('\0') + 1);  // Padding, as in NumPy's arrays of strings.
    if (path.empty() || path.find('\0') != std::string::npos) {
      fail_data("expected a path, got {}", path.empty() ? "an empty one" : "one with a zero byte");
    }
    Source source = source_of(folder_->path(), path);
    if (sample.input().source) source.record = sample.input().source->record;
    sample.set_source(std::move(source));
    emit_whole_file(File(*folder_, path.c_str()), sample);
  }

 private:
  Arg<std::string> root_{this, "file_root", "The folder that relative paths start from."};
  StorageArguments storage_{this};
  std::optional<Folder> folder_;
};

FEEDLINE_OPERATOR(FileRead,
                  Schema("io.file.read",
                         "Reads the file whose path, local or remote, is the input's bytes.")
                      .cpu()
                      .computed()
                      .reads_files());

}  // namespace
}  // namespace feedline
