#include "io/containers/webdataset.h"

#include <algorithm>

#include "core/fail.h"
#include "io/containers/tar.h"
#include "io/text.h"
#include "ops/readers/container_reader.h"
#include "ops/readers/image_extent.h"

namespace feedline {
namespace {

class WebdatasetReader final : public ContainerReader {
 public:
  void configure(const NodeSetup& setup) override {
    ContainerReader::configure(setup);
    if (extensions_->empty()) fail_argument("expected `ext` to name an extension, got []");
    if (!dtypes_->empty() && dtypes_->size() != extensions_->size()) {
      fail_argument("expected one of `dtypes` for each of {} `ext`, got {}", extensions_->size(),
                    dtypes_->size());
    }
    for (const int dtype : *dtypes_) {
      if (!is_dtype(dtype)) fail_argument("expected types in `dtypes`, got {}", dtype);
    }
    rules_ = {.case_sensitive = *case_sensitive_, .missing = missing_rule()};
    sign(std::to_string(static_cast<int>(rules_.missing)));
    for (std::string_view choices : *extensions_) {
      sign(choices);
      auto& alternatives = rules_.extensions.emplace_back();
      for (size_t end = 0; end != std::string_view::npos; choices.remove_prefix(end + 1)) {
        end = choices.find(';');
        alternatives.emplace_back(choices.substr(0, end));
      }
    }
  }

  int output_count() const override { return static_cast<int>(extensions_->size()); }

  void open(const PipelineSetup&) override {
    open_files(expanded(paths_));
    const std::vector<std::string> indexes = index_paths(index_paths_);
    if (should_stream(!indexes.empty())) return;
    checks_headers_ = !indexes.empty();
    index_files([&](int file) {
      if (!indexes.empty()) {
        return load_webdataset_index(files(), file, files().read_index(indexes[file]), rules_);
      }
      const std::unique_ptr<Scanner> scanner = scan(files().stream(file, ""), false);
      RecordTable table(output_count(), *scanner);
      files().warn(file, scanner->doubt());
      return table;
    });
  }

  void run(const SampleContext& sample) const override {
    const ContainerRecord record = record_of(sample);
    const std::span<const Stretch> components = record.components;
    const int largest = largest_of(components);
    const Source& source = sample.set_source(source_of(record, largest));
    const bool is_read = !record.contents.empty() || !components[largest].exists();
    const Stretch shared = is_read ? Stretch{} : shared_stretch(components, largest);
    const RecordBytes nearby = is_read ? RecordBytes(sample, {})
                                       : RecordBytes(sample, files(), record.file, shared, largest);
    for (int output = 0; output < output_count(); ++output) {
      const Stretch own = with_header(components[output]);
      std::shared_ptr<Source> named;
      if (output != largest) {
        named = std::make_shared<Source>(source_of(record, output));
        named->record = source.record;
      }
      if (!record.contents.empty() || !components[output].exists()) {
        const auto bytes = record.contents.empty() ? std::string_view() : record.contents[output];
        nearby.emit(output, describe(record, output), bytes, named);
      } else if (own.offset >= shared.offset && own.end() <= shared.end()) {
        const auto bytes = nearby.bytes().substr(own.offset - shared.offset, own.size);
        nearby.emit(output, describe(record, output), without_header(bytes, record, output), named);
      } else {
        const RecordBytes apart(sample, files(), record.file, own, output);
        apart.emit(output, describe(record, output), without_header(apart.bytes(), record, output),
                   named);
      }
    }
  }

  /// The number in the component whose extension is "cls".
  int64_t label(int64_t record) const override {
    const auto cls = std::ranges::find(*extensions_, "cls");
    if (cls == extensions_->end())
      fail_argument(R"(expected "cls" among `ext`, to give the classes)");
    const ContainerRecord found = locate(record);
    if (!found.damage.empty()) return 0;
    const Stretch place = found.components[cls - extensions_->begin()];
    const std::string text =
        place.exists() ? files().read(found.file, {place.offset, std::min<int64_t>(place.size, 64)})
                       : "";
    if (const auto number = parse_count(stripped(text))) return *number;
    fail_data(R"(expected a class number in "{}:{}:{}", got {})", files().name(found.file),
              place.offset, member_name(found.name, cls - extensions_->begin()), excerpt(text));
  }

  /// Of the largest component: its height and width if it is an image, or else its length.
  Shape extent(int64_t record) const override {
    const ContainerRecord found = locate(record);
    const int largest = largest_of(found.components);
    const Stretch place = found.components[largest];
    const auto read = [&](int64_t at, std::span<std::byte> to) {
      files().read(found.file, place.offset + at, to);
    };
    try {
      return image_extent({.size = place.size, .read = read}, files().any_is_remote());
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_data) throw;
      return {place.size / size_of(dtype_of(largest))};
    }
  }

 private:
  static int largest_of(std::span<const Stretch> components) {
    const auto size = [](Stretch component) { return component.exists() ? component.size : -1; };
    return static_cast<int>(std::ranges::max_element(components, {}, size) - components.begin());
  }

  DType dtype_of(int output) const {
    return dtypes_->empty() ? DType::uint8 : static_cast<DType>((*dtypes_)[output]);
  }

  std::unique_ptr<Scanner> scan(ByteStream stream, bool keeps_contents) const override {
    return scan_webdataset(std::move(stream), rules_, keeps_contents);
  }

  ComponentRules::Missing missing_rule() const {
    const std::string rule = lower_case(*missing_);
    if (rule.empty() || rule == "empty") return ComponentRules::Missing::empty;
    if (rule == "skip") return ComponentRules::Missing::skip;
    if (rule == "error") return ComponentRules::Missing::error;
    fail_argument(
        R"(expected `missing_component_behavior` to be "empty", "skip" or "error", got "{}")",
        *missing_);
  }

  Source source_of(const ContainerRecord& record, int output) const {
    if (!record.components[output].exists()) return {files().name(record.file)};
    const std::string member = member_name(record.name, output);
    return {fmt::format("{}:{}{}{}", files().name(record.file), record.components[output].offset,
                        member.empty() ? "" : ":", member)};
  }

  TensorDesc describe(const ContainerRecord& record, int output) const {
    const DType dtype = dtype_of(output);
    const auto [offset, size] = record.components[output];
    if (size % size_of(dtype) != 0) {
      fail_data(R"(expected whole {} values in "{}" at offset {}, got {} bytes)", to_string(dtype),
                member_name(record.name, output), offset, size);
    }
    return {dtype, {size / size_of(dtype)}};
  }

  // One read takes the largest component, and those close to it.
  Stretch shared_stretch(std::span<const Stretch> components, int largest) const {
    constexpr int64_t kMostExtraBytes = 16 << 10;
    Stretch shared = with_header(components[largest]);
    for (const Stretch component : components) {
      const int64_t begin = std::min(shared.offset, with_header(component).offset);
      const int64_t size = std::max(shared.end(), component.end()) - begin;
      if (component.exists() && size <= components[largest].size + kMostExtraBytes) {
        shared = {begin, size};
      }
    }
    return shared;
  }

  // An index file may be stale, so a member that it lists is read and compared with its header.
  Stretch with_header(Stretch data) const {
    return checks_headers_ ? Stretch{data.offset - kTarBlock, data.size + kTarBlock} : data;
  }

  std::string_view without_header(std::string_view bytes, const ContainerRecord& record,
                                  int output) const {
    if (!checks_headers_) return bytes;
    const auto [offset, size] = record.components[output];
    if (!is_tar_header_of(bytes, member_name(record.name, output), size)) {
      fail_data(
          "expected a member of {} bytes at offset {}, got other bytes: the file is damaged, "
          "or does not match its index",
          size, offset);
    }
    return bytes.substr(kTarBlock);
  }

  Paths paths_{this, "paths", required,
               R"(The tar files. A path may have patterns such as "{000..123}" and "{a,b}".)"};
  Paths index_paths_{this, "index_paths",
                     "An index file for each tar, as wds2idx writes them. Without them, local tars "
                     "are indexed on opening, and remote ones are streamed."};
  Arg<std::vector<std::string>> extensions_{
      this, "ext", required,
      R"(For each output, the extension of its member: all after the name's first dot. "jpg;png" )"
      "takes whichever comes first."};
  Arg<bool> case_sensitive_{this, "case_sensitive_extensions", true,
                            "Whether extensions tell upper case from lower."};
  Arg<std::string> missing_{
      this, "missing_component_behavior", "",
      R"(For a sample that lacks a member: "empty" (the default) gives an empty tensor, "skip" )"
      R"(leaves the sample out, and "error" raises.)"};
  Arg<std::vector<int>> dtypes_{
      this, "dtypes", "For each output, the type that its bytes are read as; by default, UINT8."};
  ComponentRules rules_;
  bool checks_headers_ = false;
};

FEEDLINE_OPERATOR(
    WebdatasetReader,
    Reader::schema("readers.webdataset",
                   "Reads samples from tar files, and returns their members' bytes.\n\n"
                   "A sample is a run of members whose names agree up to the first "
                   "dot after the last slash. Files compressed with gzip are streamed."));

}  // namespace
}  // namespace feedline
