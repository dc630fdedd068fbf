#pragma once

#include <map>
#include <memory>
#include <mutex>

namespace feedline::dsp {

/// Tables that depend on a sample, such as on its length. Any thread may ask.
template <class Key, class Table>
class TableCache {
 public:
  template <class Make>
  std::shared_ptr<const Table> get(const Key& key, const Make& make) const {
    std::unique_lock lock(mutex_);
    if (const auto found = tables_.find(key); found != tables_.end()) return found->second;
    lock.unlock();
    auto table = std::make_shared<const Table>(make());
    lock.lock();
    if (tables_.size() == kMostTables) tables_.clear();
    return tables_.emplace(key, std::move(table)).first->second;
  }

 private:
  static constexpr size_t kMostTables = 16;

  mutable std::mutex mutex_;
  mutable std::map<Key, std::shared_ptr<const Table>> tables_;
};

}  // namespace feedline::dsp
