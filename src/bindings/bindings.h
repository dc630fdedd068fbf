// The parts of the module `feedline._core`, on which the Python package is built.
#pragma once

#include "bindings/python_ref.h"

namespace feedline::python {

void bind_batch(nb::module_& module);
void bind_graph(nb::module_& module);
void bind_pipeline(nb::module_& module);

}  // namespace feedline::python
