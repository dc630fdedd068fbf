// Serialized pipelines, which are only checked; and what is parsed only in a running pipeline:
// checkpoints and the insides of records.
#include <libdeflate.h>

#include "exec/checkpoint.h"
#include "exec/schedule.h"
#include "feedline/pipeline.h"
#include "repairs.h"
#include "target.h"

namespace feedline::fuzz {
namespace {

using Arguments = std::map<std::string, Value>;
using Texts = std::vector<std::string>;

// No reader is opened, so no path in the input is.
void check_definition(std::string_view bytes) {
  PipelineDefinition definition;
  if (!accepts([&] { definition = deserialize(bytes); }, ErrorKind::invalid_argument)) return;
  const std::string stored = serialize(definition);
  FUZZ_CHECK(serialize(deserialize(stored)) == stored);
  const auto plan = [&] {
    const Program program = compile(definition.graph, 1, definition.options.optimize);
    explain(program);
    make_schedule(program);
    sign_graph(definition.graph);
  };
  accepts(plan, ErrorKind::invalid_argument);
}

FUZZ_TARGET(pipeline) {
  check_definition(as_text(exact_copy(mostly_repaired(input, repair_envelope))));
}

FUZZ_TARGET(dali_pipeline) { check_definition(input); }

Pipeline pipeline_of(const std::string& reader, Arguments arguments, OnError on_error) {
  Graph graph;
  graph.set_outputs(graph.add({.op = reader, .arguments = std::move(arguments)}));
  return {graph, {4, 1, -1, 1, 1, on_error}};
}

std::string gzipped(std::string_view bytes) {
  libdeflate_compressor* compressor = libdeflate_alloc_compressor(0);
  std::string packed(bytes.size() + 64, '\0');
  packed.resize(libdeflate_gzip_compress(compressor, bytes.data(), bytes.size(), packed.data(),
                                         packed.size()));
  libdeflate_free_compressor(compressor);
  return packed;
}

// Each kind of order, over 23 records. The checkpoints among the seeds are of the same ones.
Pipeline pipeline_in_order(uint64_t kind) {
  std::string records;
  for (int i = 0; i < 23; ++i) records += tfrecord_of("");
  static const MemoryFile plain(records), packed(gzipped(records));
  const Texts streams(3, packed.path());
  const Arguments orders[] = {
      {{"random_shuffle", true}, {"shard_id", 1}, {"num_shards", 2}},
      {{"random_shuffle", true}},
      {{"weights", std::vector(23, 1.0)}},
      {{"batch_budget", 9}, {"sample_sizes", std::vector<int64_t>(23, 3)}},
      {{"path", streams}},
      {{"path", streams}, {"random_shuffle", true}, {"shuffle_window", 6}},
      {{"path", streams}, {"samples_per_epoch", 80}, {"shard_id", 1}, {"num_shards", 2}}};
  kind %= std::size(orders);
  Arguments arguments = orders[kind];
  arguments.insert({{"path", Texts{plain.path()}}, {"features", Texts{"label=int64[*]"}}});
  Pipeline pipeline = pipeline_of("readers.tfrecord", std::move(arguments), OnError::skip);
  if (kind == 1) pipeline.share_order(1, 3);
  return pipeline;
}

// The position is restored in a pipeline that the checkpoint's seed chooses.
FUZZ_TARGET(checkpoint) {
  Checkpoint stored;
  if (!accepts([&] { stored = Checkpoint::decode(mostly_repaired(input, repair_envelope)); }))
    return;
  FUZZ_CHECK(Checkpoint::decode(stored.encode()).encode() == stored.encode());
  Pipeline pipeline = pipeline_in_order(stored.seed);
  const Checkpoint own = Checkpoint::decode(pipeline.checkpoint());
  accepts([&] { stored.check_fits(own); }, ErrorKind::invalid_argument);
  stored.nodes = own.nodes;
  stored.readers = own.readers;
  const auto resume = [&] {
    pipeline.restore(stored.encode());
    pipeline.run();
    pipeline.run();
    pipeline.checkpoint();
  };
  accepts(resume, ErrorKind::invalid_argument);
}

// An LMDB of Caffe's or Caffe2's records, a RecordIO file, or else one `tf.train.Example`.
FUZZ_TARGET(records) {
  Choices choices(input);
  const bool is_lmdb = input.find("\xDE\xC0\xEF\xBE") == 16;
  const bool is_recordio = input.starts_with("\x0A\x23\xD7\xCE");
  const MemoryFile file(is_lmdb || is_recordio ? std::string(input) : tfrecord_of(input));
  Arguments arguments{{"path", Texts{file.path()}}};
  std::string reader = "readers.caffe";
  if (is_recordio) {
    reader = "readers.mxnet";
    arguments["class_balanced"] = choices.one_in(2);
  } else if (!is_lmdb) {
    reader = "readers.tfrecord";
    arguments["features"] = Texts{"image=string", "label=int64[1]", "boxes=float32[*,4]"};
  } else if (!choices.one_in(4)) {
    reader = "readers.caffe2";
    arguments.insert({{"image_available", !choices.one_in(4)},
                      {"label_type", choices.below(5)},
                      {"num_labels", 10},
                      {"additional_inputs", choices.below(2)},
                      {"bbox", true}});
  }
  accepts([&] { pipeline_of(reader, arguments, OnError::raise).run(); });
}

}  // namespace
}  // namespace feedline::fuzz
