#include "io/containers/record_table.h"

#include "io/containers/checksums.h"

namespace feedline {

RecordTable::RecordTable(size_t width, Scanner& scanner) : width_(width) {
  for (ScannedRecord record; scanner.next(record);) {
    if (record.damage.empty()) {
      add(record.components, record.name);
    } else {
      add_damage(record.components[0].offset, record.damage);
    }
  }
}

void RecordTable::add(std::span<const Stretch> components, std::string_view name) {
  if (!name.empty()) {
    name_ends_.resize(size(), names_.size());
    names_ += name;
    name_ends_.push_back(names_.size());
  }
  components_.insert(components_.end(), components.begin(), components.end());
}

void RecordTable::add_damage(int64_t offset, std::string what) {
  damage_.emplace(size(), std::move(what));
  components_.insert(components_.end(), width_, {offset, 0});
}

void RecordTable::shrink_to_fit() {
  components_.shrink_to_fit();
  names_.shrink_to_fit();
  name_ends_.shrink_to_fit();
}

std::string_view RecordTable::name(int64_t record) const {
  if (record >= std::ssize(name_ends_)) return {};
  const size_t start = record == 0 ? 0 : name_ends_[record - 1];
  return {names_.data() + start, name_ends_[record] - start};
}

std::string_view RecordTable::damage(int64_t record) const {
  const auto found = damage_.find(record);
  return found == damage_.end() ? std::string_view() : found->second;
}

uint64_t RecordTable::hash() const { return crc64(crc64(0, std::span(components_)), names_); }

}  // namespace feedline
