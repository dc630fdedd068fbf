#pragma once

#include <map>
#include <span>

#include "feedline/gpu_queue.h"

namespace feedline::dsp {

/// Copies each of a batch's tables to the GPU once, however many jobs share it.
class Uploads {
 public:
  explicit Uploads(GpuQueue& queue) : queue_(queue) {}

  template <class T>
  void redirect(std::span<const T>& table) {
    const void*& copy = copies_[table.data()];
    if (copy == nullptr) copy = queue_.upload(table);
    table = {static_cast<const T*>(copy), table.size()};
  }

 private:
  GpuQueue& queue_;
  std::map<const void*, const void*> copies_;
};

}  // namespace feedline::dsp
