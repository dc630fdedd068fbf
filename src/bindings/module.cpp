#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include "bindings/bindings.h"
#include "core/process.h"
#include "core/warnings.h"
#include "feedline/error.h"
#include "feedline/gpu_queue.h"
#include "feedline/library.h"
#include "feedline/limits.h"

namespace feedline::python {
namespace {

void translate_error(const std::exception_ptr& thrown, void*) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    const nb::object type = nb::module_::import_("feedline.errors")
                                .attr("_BY_KIND")[nb::int_(static_cast<int>(error.kind()))];
    // Escaped, so that the message can be printed whatever bytes a file's name holds.
    PyErr_SetObject(type.ptr(), decode_text(error.what(), "backslashreplace").ptr());
  }
}

nb::list warnings_as_text() {
  nb::list texts;
  for (const std::string& warning : take_warnings()) {
    texts.append(decode_text(warning, "backslashreplace"));
  }
  return texts;
}

nb::dict stats_of(int memory, int device_id) {
  const MemoryStats stats = memory_stats(static_cast<Memory>(memory), device_id);
  nb::dict fields;
  fields["bytes_in_use"] = stats.bytes_in_use;
  fields["bytes_reserved"] = stats.bytes_reserved;
  fields["peak_bytes_reserved"] = stats.peak_bytes_reserved;
  fields["system_allocations"] = stats.system_allocations;
  return fields;
}

}  // namespace
}  // namespace feedline::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace feedline::python;
  // Users' batches and daemon threads may outlive the interpreter's shutdown.
  nb::set_leak_warnings(false);
  nb::register_exception_translator(translate_error);
  module.attr("version") = feedline::version();
  module.def("gpu_count", feedline::gpu_count);
  module.def("usable_cores", feedline::usable_cores);
  module.def("limit_names", feedline::limit_names);
  module.def("get_limit", feedline::get_limit);
  module.def("set_limit", feedline::set_limit);
  module.def("memory_stats", stats_of);
  module.def("release_unused_memory", [] { without_gil(feedline::release_unused_memory); });
  module.def("load_plugin", feedline::load_plugin);
  // Workers must not wait for the interpreter, so Python fetches what it logs.
  feedline::hold_warnings();
  module.def("take_warnings", warnings_as_text, nb::sig("def take_warnings() -> list[str]"));
  bind_batch(module);
  bind_graph(module);
  bind_pipeline(module);
}
