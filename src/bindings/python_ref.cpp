#include "bindings/python_ref.h"

#include <cxxabi.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "core/cancellation.h"

namespace feedline::python {
namespace {

struct Releases {
  std::mutex mutex;
  std::vector<std::pair<void*, void (*)(void*)>> pending;
  std::atomic<bool> any = false;
};

Releases& releases() {
  static auto* const instance = [] {
    const auto unlock = [] { releases().mutex.unlock(); };
    pthread_atfork([] { releases().mutex.lock(); }, unlock, unlock);
    return new Releases;
  }();
  return *instance;
}

// Python ends a daemon thread that wants the GIL during shutdown by unwinding it, which C++ frames
// turn into an abort. Such a thread sleeps instead, until the process exits.
void retake_gil(PyThreadState* state) {
  try {
    PyEval_RestoreThread(state);
  } catch (abi::__forced_unwind&) {
    while (true) pause();
  }
}

bool holds_gil() {
#if PY_VERSION_HEX >= 0x030C0000  // The stable ABI lacks the plain question.
  return PyThreadState_GetDict() != nullptr;
#else
  return PyGILState_Check() != 0;
#endif
}

}  // namespace

std::shared_ptr<void> deferred_owner(void* pointer, void (*release)(void*)) {
  return {pointer, [release](void* held) {
            const std::lock_guard lock(releases().mutex);
            releases().pending.emplace_back(held, release);
            releases().any = true;
          }};
}

std::shared_ptr<void> keep_alive(nb::handle object) {
  return deferred_owner(object.inc_ref().ptr(),
                        [](void* held) { Py_DECREF(static_cast<PyObject*>(held)); });
}

void run_releases() {
  if (!releases().any) return;
  std::unique_lock lock(releases().mutex);
  const auto due = std::move(releases().pending);
  releases().pending.clear();
  releases().any = false;
  lock.unlock();
  const nb::error_scope keep_exception;
  for (const auto& [pointer, release] : due) release(pointer);
}

void without_gil(const std::function<void()>& work) {
  std::exception_ptr thrown;
  PyThreadState* state = PyEval_SaveThread();
  try {
    work();
  } catch (...) {
    thrown = std::current_exception();
  }
  retake_gil(state);
  run_releases();
  if (thrown) std::rethrow_exception(thrown);
}

void interruptibly(const std::function<void()>& work) {
  std::optional<nb::python_error> raised;
  const std::function<bool()> run_handlers = [&raised, state = PyThreadState_Get()] {
    if (holds_gil()) return false;  // The work is in Python, which runs them itself.
    retake_gil(state);
    if (PyErr_CheckSignals() != 0) raised.emplace();
    PyEval_SaveThread();
    return raised.has_value();
  };
  std::atomic<bool> is_interrupted = false;
  try {
    const CancellationScope scope(&is_interrupted, &run_handlers);
    without_gil(work);
  } catch (const std::exception&) {
    if (!raised) throw;
  }
  if (raised) throw std::move(*raised);
}

nb::str decode_text(std::string_view bytes, const char* on_error) {
  const auto size = static_cast<Py_ssize_t>(bytes.size());
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
  PyObject* text = PyUnicode_DecodeUTF8(bytes.data(), size, on_error);
  if (text == nullptr) throw nb::python_error();
  return nb::steal<nb::str>(text);
}

std::string encode_text(nb::handle text) {
  PyObject* encoded = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape");
  if (encoded == nullptr) throw nb::python_error();
  const auto bytes = nb::steal<nb::bytes>(encoded);
  return {bytes.c_str(), bytes.size()};
}

}  // namespace feedline::python
