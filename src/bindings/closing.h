// Ending pipelines from Python, whose collector may drop one on any thread, with any lock held.
#pragma once

#include <memory>

#include "feedline/pipeline.h"

namespace feedline::python {

/// Destroys the pipeline once no call is using it. If that takes long, another thread finishes the
/// job: the caller may be one of its callbacks, or hold something that they wait for.
void close_pipeline(std::shared_ptr<Pipeline> pipeline, bool awaits_calls);

/// Waits for all pipelines that are being closed. Ctrl-C interrupts it.
void await_closing();

}  // namespace feedline::python
