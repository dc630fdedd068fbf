#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace feedline::dsp {

/// Uninitialized floats, aligned for any vector. A thread keeps those of modest size for next time.
class Workspace {
 public:
  explicit Workspace(int64_t count = 0);
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  float* floats() const { return block_.floats.get(); }
  /// Makes room for `count`, and keeps the first `kept`.
  void grow(int64_t count, int64_t kept);

 private:
  struct Free {
    void operator()(float* floats) const;
  };
  struct Block {
    std::unique_ptr<float, Free> floats;
    int64_t count = 0;
  };
  static std::vector<Block>& idle_blocks();

  Block block_;
};

}  // namespace feedline::dsp
