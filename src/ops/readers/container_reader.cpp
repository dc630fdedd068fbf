#include "ops/readers/container_reader.h"

#include <algorithm>
#include <cstring>

#include "core/fail.h"
#include "core/limits.h"
#include "io/containers/braces.h"
#include "io/containers/checksums.h"

namespace feedline {
namespace {

struct StreamedRecord : ScannedRecord {
  int file = 0;
};

class ContainerPart final : public PartReader {
 public:
  ContainerPart(const ContainerFiles& files, int file, std::unique_ptr<Scanner> scanner)
      : files_(files), file_(file), scanner_(std::move(scanner)) {}

  // Damage that the scanner can get past fails in `run`, since throwing here would end the part.
  std::shared_ptr<const void> next() override {
    auto record = std::make_shared<StreamedRecord>();
    record->file = file_;
    try {
      if (scanner_->next(*record)) return record;
    } catch (const Error& error) {
      throw files_.blame(file_, error);
    }
    files_.warn(file_, scanner_->doubt());
    return nullptr;
  }

  std::string bookmark() const override { return scanner_->bookmark(); }

 private:
  const ContainerFiles& files_;
  int file_;
  std::unique_ptr<Scanner> scanner_;
};

// LMDB's keys are any bytes.
std::string printable_key(std::string_view key) {
  std::string text;
  for (const char letter : key) {
    if (letter >= ' ' && letter <= '~') {
      text += letter;
    } else {
      text += fmt::format("\\x{:02x}", static_cast<uint8_t>(letter));
    }
  }
  return text;
}

}  // namespace

RecordBytes::RecordBytes(const SampleContext& sample, const ContainerFiles& files, int file,
                         Stretch stretch, int host)
    : sample_(sample), host_(host) {
  check_record_size(stretch.size);
  const auto size = static_cast<size_t>(stretch.size);
  if (host >= 0) memory_ = sample.allocate_output({DType::uint8, {stretch.size}}, host);
  std::byte* data = host >= 0 ? memory_.data : sample.temporary(Memory::host, size);
  files.read(file, stretch.offset, {data, size});
  bytes_ = {reinterpret_cast<const char*>(data), size};
}

void RecordBytes::emit(int output, const TensorDesc& desc, std::string_view bytes,
                       std::shared_ptr<const Source> source) const {
  const size_t start =
      reinterpret_cast<uintptr_t>(bytes.data()) - reinterpret_cast<uintptr_t>(bytes_.data());
  if (output == host_ && start < bytes_.size()) {
    Tensor view = memory_;
    static_cast<TensorDesc&>(view) = desc;
    view.data += start;
    if (source) view.source = std::move(source);
    return sample_.set_output(std::move(view), output);
  }
  Tensor& copy = sample_.allocate_output(desc, output);
  if (!bytes.empty()) std::memcpy(copy.data, bytes.data(), bytes.size());
  if (source) copy.source = std::move(source);
}

uint64_t ContainerReader::fingerprint() const {
  std::vector<uint64_t> hashes{files().fingerprint(), crc64(0, signature_)};
  for (const RecordTable& table : tables_) hashes.push_back(table.hash());
  return crc64(0, hashes);
}

std::unique_ptr<PartReader> ContainerReader::open_part(int64_t part,
                                                       std::string_view bookmark) const {
  const auto file = static_cast<int>(part);
  try {
    return std::make_unique<ContainerPart>(files(), file,
                                           scan(files().stream(file, bookmark), true));
  } catch (const Error& error) {
    throw files().blame(file, error);
  }
}

std::unique_ptr<Scanner> ContainerReader::scan(ByteStream, bool) const {
  fail(ErrorKind::internal, "expected a reader that can stream");
}

std::vector<std::string> ContainerReader::expanded(const Paths& paths) {
  if (paths->empty()) fail_argument("expected `{}` to name a file, got []", paths.name());
  return expand_braces(*paths);
}

std::vector<std::string> ContainerReader::index_paths(const Paths& paths) const {
  std::vector<std::string> indexes = expand_braces(*paths);
  if (!indexes.empty() && std::ssize(indexes) != files().count()) {
    fail_argument("expected one of `{}` for each of {} files, got {}", paths.name(),
                  files().count(), indexes.size());
  }
  return indexes;
}

void ContainerReader::index_files(const std::function<RecordTable(int)>& index) {
  if (const auto file = files().find_gzip()) {
    fail_data(R"(expected "{}" to be uncompressed, got gzip data)", files().name(*file));
  }
  tables_.resize(files().count());
  files().for_each([&](int file) {
    tables_[file] = index(file);
    tables_[file].shrink_to_fit();
  });
  int64_t sound = 0;
  for (const RecordTable& table : tables_) {
    starts_.push_back(starts_.back() + table.size());
    sound += table.size() - table.damaged_count();
  }
  if (sound > 0) return;
  if (record_count() == 0) {
    fail_data(R"(expected samples in "{}"{}, got none)", files().name(0),
              files().count() > 1 ? " or the files after it" : "");
  }
  const ContainerRecord first = locate(0);
  throw files().blame(first.file, {ErrorKind::bad_data, std::string(first.damage)});
}

ContainerRecord ContainerReader::locate(int64_t record) const {
  const auto file =
      static_cast<int>(std::ranges::upper_bound(starts_, record) - starts_.begin() - 1);
  const RecordTable& table = tables_[file];
  record -= starts_[file];
  return {file, table.components(record), table.name(record), {}, table.damage(record)};
}

ContainerRecord ContainerReader::record_of(const SampleContext& sample) const {
  ContainerRecord record;
  if (tables_.empty()) {
    const auto& streamed = sample.streamed<StreamedRecord>();
    record = {streamed.file, streamed.components, streamed.name, streamed.contents,
              streamed.damage};
  } else {
    record = locate(sample.record());
  }
  if (record.damage.empty()) return record;
  sample.set_source(
      {fmt::format("{} at offset {}", files().name(record.file), record.components[0].offset)});
  fail_data("{}", record.damage);
}

void ContainerReader::name_sample(const SampleContext& sample,
                                  const ContainerRecord& record) const {
  const std::string& path = files().name(record.file);
  sample.set_source({record.name.empty()
                         ? fmt::format("{} at index {}", path, record.components[0].offset)
                         : fmt::format("{} at key {}", path, printable_key(record.name))});
}

RecordBytes ContainerReader::read_record(const SampleContext& sample, const ContainerRecord& record,
                                         int host) const {
  name_sample(sample, record);
  if (!record.contents.empty()) return {sample, record.contents[0]};
  return {sample, files(), record.file, record.components[0], host};
}

}  // namespace feedline
