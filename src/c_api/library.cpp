#include "feedline/library.h"

#include "c_api/boundary.h"
#include "feedline/gpu_queue.h"
#include "feedline/limits.h"

using namespace feedline::c_api;

const char* feedline_version() { return feedline::version(); }

int32_t feedline_gpu_count() { return feedline::gpu_count(); }

feedline_status feedline_load_plugin(const char* path) {
  return guarded([&] { feedline::load_plugin(std::string(text(path, "path"))); });
}

feedline_status feedline_get_limit(const char* name, int64_t* value) {
  return guarded([&] { deref(value, "value") = feedline::get_limit(text(name, "name")); });
}

feedline_status feedline_set_limit(const char* name, int64_t value) {
  return guarded([&] { feedline::set_limit(text(name, "name"), value); });
}
