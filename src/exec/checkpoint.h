// Where a pipeline stands, and enough about it to recognize another that can go on from there.
// docs/formats.md describes the layout.
#pragma once

#include "feedline/pipeline.h"
#include "graph/program.h"

namespace feedline {

/// An operator as the user wrote it, apart from its device and the paths that a reader was given.
struct NodeSignature {
  std::string op;
  uint64_t hash = 0;
};

struct ReaderSignature {
  int64_t size = 0;  ///< Records, or a stream's parts.
  uint64_t fingerprint = 0;
  int32_t shard_id = 0;
  int32_t num_shards = 1;
};

std::vector<NodeSignature> sign_graph(const Graph& graph);
std::vector<ReaderSignature> sign_readers(const Program& program);

struct Checkpoint {
  static Checkpoint decode(std::string_view bytes);
  std::string encode() const;
  /// Throws, with the reason, unless the pipeline that `own` describes can go on from here.
  void check_fits(const Checkpoint& own) const;

  uint64_t seed = 0;
  std::optional<LastBatch> epochs{};
  Cursor cursor{};
  int32_t batch_size = 0;
  std::vector<NodeSignature> nodes{};
  std::vector<ReaderSignature> readers{};
  int64_t successes = 0;   ///< For the `FailureBudget`.
  bool is_shared = false;  ///< Whether the cursor counts the samples of all ranks.
};

}  // namespace feedline
