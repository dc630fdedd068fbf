#include "feedline/pipeline.h"

#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bindings/bindings.h"
#include "bindings/closing.h"
#include "bindings/import_array.h"
#include "core/fail.h"
#include "core/process.h"

namespace feedline::python {
namespace {

// Every call into the engine gives up the GIL, since an iteration may be waiting for it.
class Engine {
 public:
  Engine(const Graph& graph, const PipelineOptions& options) {
    interruptibly([&] { pipeline_ = std::make_shared<Pipeline>(graph, options); });
  }
  ~Engine() { close(); }  // NOLINT(bugprone-exception-escape)
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  void close() {
    // At exit a daemon thread may be inside a call. After a fork, that thread is gone.
    if (pipeline_) close_pipeline(std::move(pipeline_), this_process() == process_);
  }

  template <class Call>
  auto with(const Call& call) const {
    // Our own reference, in case another thread closes the pipeline meanwhile.
    std::shared_ptr<Pipeline> pipeline = pipeline_;
    if (!pipeline) {
      // Pipelines are closed only at exit, and this ends a daemon thread without a traceback.
      PyErr_SetNone(PyExc_SystemExit);
      throw nb::python_error();
    }
    using Result = decltype(call(*pipeline));
    if constexpr (std::is_void_v<Result>) {
      interruptibly([&] { call(*std::shared_ptr(std::move(pipeline))); });
    } else {
      std::optional<Result> result;
      interruptibly([&] { result = call(*std::shared_ptr(std::move(pipeline))); });
      return std::move(*result);
    }
  }

  template <class Result, class... Args>
  static auto method(Result (Pipeline::*member)(Args...)) {
    return [member](const Engine& self, Args... args) {
      return self.with([&](Pipeline& pipeline) { return (pipeline.*member)(args...); });
    };
  }
  template <class Result>
  static auto method(Result (Pipeline::*member)() const) {
    return [member](const Engine& self) {
      return self.with([&](Pipeline& pipeline) { return (pipeline.*member)(); });
    };
  }

 private:
  std::shared_ptr<Pipeline> pipeline_;
  pid_t process_ = this_process();
};

// Returns the batches, and a (source, reason) pair for each skipped sample.
nb::tuple run(const Engine& engine) {
  const auto take_if_ready = [](Pipeline& pipeline) {
    return pipeline.wait_for({}) ? std::optional(pipeline.run()) : std::nullopt;
  };
  std::optional<Outputs> outputs;
  // Signals that came during a wait are handled before the batch is taken, or it would count as
  // handed out to a caller that never saw it.
  while (!(outputs = engine.with(take_if_ready))) {
    engine.with([](Pipeline& pipeline) { pipeline.wait_for(std::chrono::milliseconds(50)); });
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
  nb::list skipped;
  for (const auto& [source, reason] : outputs->skipped) {
    skipped.append(nb::make_tuple(decode_text(source), decode_text(reason, "backslashreplace")));
  }
  return nb::make_tuple(std::move(outputs->batches), skipped);
}

ProvidedBatch accept(const Engine& engine, const std::string& input, nb::handle data,
                     const std::string& layout, std::optional<size_t> stream) {
  FeedOptions options{.layout = layout};
  if (stream) options.stream = pointer_at(*stream);
  ImportedBatch batch = import_batch(data, options.stream);
  options.device = batch.device;
  options.like = batch.like;
  return engine.with([&](Pipeline& pipeline) {
    return pipeline.accept(input, std::vector(std::move(batch.samples)), options);
  });
}

// Spreads the samples over the places that have no reason for a failure.
void insert_failures(ProvidedBatch& accepted, const nb::list& reasons) {
  const Batch& good = accepted.batch;
  std::vector<Tensor> samples;
  size_t next = 0;
  for (const nb::handle reason : reasons) {
    const bool is_good = accepted.failures.emplace_back(encode_text(reason)).empty();
    samples.push_back(is_good ? good.samples().at(next++) : Tensor{good.like()});
  }
  accepted.batch = {std::move(samples), good.device(), good.device_id(), good.like()};
}

void bind_options(nb::module_& module) {
  nb::class_<PipelineOptions>(module, "Options")
      .def(nb::init<>())
      .def_rw("batch_size", &PipelineOptions::batch_size)
      .def_rw("num_threads", &PipelineOptions::num_threads)
      .def_rw("device_id", &PipelineOptions::device_id, nb::for_setter(nb::arg().none()))
      .def_rw("seed", &PipelineOptions::seed, nb::for_setter(nb::arg().none()))
      .def_rw("prefetch_depth", &PipelineOptions::prefetch_depth)
      .def_rw("optimize", &PipelineOptions::optimize)
      .def_rw("max_failure_share", &PipelineOptions::max_failure_share)
      .def_rw("output_names", &PipelineOptions::output_names)
      .def_prop_rw(
          "on_error", [](const PipelineOptions& o) { return static_cast<int>(o.on_error); },
          [](PipelineOptions& o, int code) { o.on_error = static_cast<OnError>(code); })
      .def_prop_ro("skips", [](const PipelineOptions& o) { return o.on_error != OnError::raise; });

  module.def("serialize", [](const Graph& graph, const PipelineOptions& options) {
    const std::string bytes = serialize({graph, options});
    return nb::bytes(bytes.data(), bytes.size());
  });
  module.def("deserialize", [](const nb::bytes& bytes) {
    PipelineDefinition definition = deserialize({bytes.c_str(), bytes.size()});
    return std::pair(std::move(definition.graph), definition.options);
  });
}

void bind_reports(nb::module_& module) {
  nb::class_<ReaderInfo>(module, "ReaderInfo")
      .def_ro("name", &ReaderInfo::name)
      .def_ro("record_count", &ReaderInfo::record_count)
      .def_prop_ro("shard_id", [](const ReaderInfo& r) { return r.sampling.shard_id; })
      .def_prop_ro("num_shards", [](const ReaderInfo& r) { return r.sampling.num_shards; })
      .def_prop_ro("pad_last_batch", [](const ReaderInfo& r) { return r.sampling.pad_last_batch; })
      .def_prop_ro("keeps_shard", [](const ReaderInfo& r) { return r.sampling.keeps_shard(); });
  nb::class_<OperatorStats>(module, "OperatorStats")
      .def_ro("name", &OperatorStats::name)
      .def_prop_ro("on_gpu", [](const OperatorStats& s) { return s.device == Device::gpu; })
      .def_ro("host_seconds", &OperatorStats::host_seconds)
      .def_ro("output_bytes", &OperatorStats::output_bytes)
      .def_ro("cpu_fallbacks", &OperatorStats::cpu_fallbacks);
  nb::class_<PipelineStats>(module, "Stats")
      .def_ro("batches", &PipelineStats::batches)
      .def_ro("samples", &PipelineStats::samples)
      .def_ro("skipped", &PipelineStats::skipped)
      .def_ro("consumer_wait_seconds", &PipelineStats::consumer_wait_seconds)
      .def_ro("gpu_wait_seconds", &PipelineStats::gpu_wait_seconds)
      .def_ro("operators", &PipelineStats::operators);
}

}  // namespace

void bind_pipeline(nb::module_& module) {
  using namespace nb::literals;
  bind_options(module);
  bind_reports(module);
  module.def("await_closing", await_closing);
  nb::class_<ProvidedBatch>(module, "AcceptedBatch")
      .def(nb::init<>())
      .def("insert_failures", insert_failures)
      .def("without_first",
           [](const ProvidedBatch& accepted, int count) {
             const int size = accepted.batch.size();
             return accepted.part(std::clamp(count, 0, size), size);
           })
      .def("__len__", [](const ProvidedBatch& accepted) { return accepted.batch.size(); });

  nb::class_<Engine>(module, "Engine")
      .def(nb::init<const Graph&, const PipelineOptions&>())
      .def("close", &Engine::close)
      .def("options", Engine::method(&Pipeline::options))
      .def("input_names", Engine::method(&Pipeline::input_names))
      .def("readers", Engine::method(&Pipeline::readers))
      .def("explain", Engine::method(&Pipeline::explain))
      .def("stats", Engine::method(&Pipeline::stats))
      .def("prefetch", Engine::method(&Pipeline::prefetch))
      .def("run", run)
      .def("last_size", Engine::method(&Pipeline::last_size))
      .def("accept", accept, "input"_a, "data"_a.none(), "layout"_a, "stream"_a.none())
      .def("push",
           [](const Engine& self, const std::string& input, ProvidedBatch& batch) {
             self.with([&](Pipeline& p) { p.push(input, std::move(batch)); });
           })
      .def("clear_input",
           [](const Engine& self, const std::string& input) {
             self.with([&](Pipeline& p) { p.clear_input(input); });
           })
      .def("share_order", Engine::method(&Pipeline::share_order))
      .def("use_epochs",
           [](const Engine& self, int last_batch) {
             self.with([&](Pipeline& p) { p.use_epochs(static_cast<LastBatch>(last_batch)); });
           })
      .def("epoch_steps",
           [](const Engine& self, int last_batch) {
             return self.with(
                 [&](Pipeline& p) { return p.epoch_steps(static_cast<LastBatch>(last_batch)); });
           })
      .def("cursor",
           [](const Engine& self) {
             const Cursor cursor = self.with([](Pipeline& p) { return p.cursor(); });
             return std::pair(cursor.epoch, cursor.offset);
           })
      .def("checkpoint",
           [](const Engine& self) {
             const std::string bytes = self.with([](Pipeline& p) { return p.checkpoint(); });
             return nb::bytes(bytes.data(), bytes.size());
           })
      .def("restore",
           [](const Engine& self, const nb::bytes& bytes) {
             const std::string_view view(bytes.c_str(), bytes.size());
             self.with([&](Pipeline& p) { p.restore(view); });
           })
      .def("seek", [](const Engine& self, int64_t epoch, int64_t offset) {
        self.with([&](Pipeline& p) { p.seek({epoch, offset}); });
      });
}

}  // namespace feedline::python
