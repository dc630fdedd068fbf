// What the opaque types of feedline.h hold. Each keeps the strings that C callers point into.
#pragma once

#include "c_api/boundary.h"
#include "feedline/pipeline.h"

struct feedline_node : feedline::Node {};

struct feedline_graph : feedline::PipelineDefinition {};

struct feedline_pipeline {
  feedline::Pipeline engine;
  std::vector<feedline::InputInfo> inputs;
  std::vector<std::string> input_layouts;
};

struct feedline_outputs : feedline::Outputs {
  std::vector<std::string> layouts;
};
