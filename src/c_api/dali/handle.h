// What a `daliPipelineHandle` points to.
#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "c_api/handles.h"
#include "dali/c_api.h"
#include "graph/dali/message.h"

struct DALIPipeline {
  std::unique_ptr<feedline_pipeline> pipeline;
  std::unique_ptr<feedline_outputs> outputs;
  std::vector<feedline::dali::Edge> declared_outputs;
  std::mutex sizes_mutex;  ///< Each input may be fed by its own thread.
  std::map<std::string, int> next_batch_sizes;
};

namespace feedline::c_api {

inline DALIPipeline& opened(daliPipelineHandle* handle) {
  return deref(deref(handle, "handle"), "*handle");
}

/// DALI's functions have no status to return, so they throw.
void require_ok(feedline_status status);

}  // namespace feedline::c_api
