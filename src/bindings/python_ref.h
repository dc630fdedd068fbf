// Python objects and the GIL, for an engine whose threads know nothing of either.
#pragma once

#include <nanobind/nanobind.h>

#include <functional>
#include <memory>

namespace feedline::python {

namespace nb = nanobind;

/// An owner that any thread may drop. `release` runs later, under the GIL, in `run_releases`:
/// taking the GIL on the spot could deadlock with a caller that holds it and awaits our locks.
std::shared_ptr<void> deferred_owner(void* pointer, void (*release)(void*));
std::shared_ptr<void> keep_alive(nb::handle object);
/// Needs the GIL.
void run_releases();

/// Runs `work` with the GIL released, then `run_releases`.
void without_gil(const std::function<void()>& work);

/// `without_gil`, but long work lets signal handlers run, and is cancelled by what they raise.
void interruptibly(const std::function<void()>& work);

/// Python passes addresses and streams as integers.
inline void* pointer_at(size_t address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

/// Text that may hold file names, which need not be UTF-8.
nb::str decode_text(std::string_view bytes, const char* on_error = "surrogateescape");
std::string encode_text(nb::handle text);

}  // namespace feedline::python
