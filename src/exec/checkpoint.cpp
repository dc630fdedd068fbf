#include "exec/checkpoint.h"

#include "graph/dali_arguments.h"
#include "graph/wire.h"

namespace feedline {
namespace {

constexpr Envelope kCheckpointEnvelope{"FLRESUME", 1, "checkpoint"};
constexpr uint8_t kEndless = 0xff;

template <class T>
uint64_t hash_of(uint64_t hash, const T& item) {
  if constexpr (std::is_arithmetic_v<T>) {
    // As a double, so that 224 and 224.0 agree.
    return mix_key(hash, std::bit_cast<uint64_t>(static_cast<double>(item)));
  } else if constexpr (std::is_same_v<T, std::string>) {
    return mix_key(hash, hash_bytes(item));
  } else if constexpr (!std::is_same_v<T, Value::Object>) {
    for (const auto& one : item) hash = hash_of(hash, one);
  }
  return hash;
}

// A reader's texts are paths and credentials, which may change; its fingerprint stands for them.
// Its shard is compared apart, for a clearer reason.
bool is_signed(const Schema& schema, const std::string& name, const Value& value) {
  const std::vector<std::string_view> ignored = ignored_arguments(schema.name);
  if (std::ranges::find(ignored, name) != ignored.end()) return false;
  const bool is_text = value.get_if<std::string>() || value.get_if<std::vector<std::string>>();
  const bool is_about_storage = name.starts_with("s3_") || name.starts_with("request_");
  return !schema.is_reading ||
         !(is_text || is_about_storage || name == "shard_id" || name == "num_shards");
}

[[noreturn]] void refuse(const std::string& expected, const std::string& found) {
  fail_argument("cannot resume: the checkpoint is of a pipeline with {}, and this one has {}",
                expected, found);
}

void compare(const ReaderSignature& stored, const ReaderSignature& own) {
  if (stored.size != own.size) {
    refuse(fmt::format("a data set of size {}", stored.size),
           fmt::format("one of size {}", own.size));
  }
  if (stored.fingerprint != own.fingerprint)
    refuse("another data set", "other files or labels, though as many");
  if (stored.shard_id != own.shard_id || stored.num_shards != own.num_shards) {
    refuse(fmt::format("shard {} of {}", stored.shard_id, stored.num_shards),
           fmt::format("shard {} of {}; each shard saves its own", own.shard_id, own.num_shards));
  }
}

}  // namespace

std::vector<NodeSignature> sign_graph(const Graph& graph) {
  std::vector<NodeSignature> signatures;
  // By node: the number of its signature, or of the value that it only moves between devices.
  std::vector<uint64_t> numbers;
  const auto is_transfer = [&](int node) {
    return graph.nodes()[node].op == kUploadOp || graph.nodes()[node].op == kDownloadOp;
  };
  const auto number_of = [&](ValueRef value) {
    return is_transfer(value.node) ? numbers[value.node]
                                   : mix_key(numbers[value.node], value.output);
  };
  for (const Node& node : graph.nodes()) {
    if (is_transfer(static_cast<int>(numbers.size()))) {
      numbers.push_back(number_of(node.inputs[0]));
      continue;
    }
    const Schema& schema = find_schema(node.op);
    uint64_t hash = node.seed ? mix_key(*node.seed, 1) : 0;
    for (const ValueRef input : node.inputs) hash = mix_key(hash, number_of(input));
    for (const auto& [name, input] : node.argument_inputs)
      hash = mix_key(hash_of(hash, name), number_of(input));
    for (const auto& [name, value] : node.arguments) {
      if (!is_signed(schema, name, value)) continue;
      hash = hash_of(hash, name);
      hash = std::visit([hash](const auto& held) { return hash_of(hash, held); }, value.variant());
    }
    numbers.push_back(signatures.size());
    signatures.push_back({node.op, hash});
  }
  uint64_t hash = 0;
  for (const ValueRef output : graph.outputs()) hash = mix_key(hash, number_of(output));
  signatures.push_back({"return", hash});
  return signatures;
}

std::vector<ReaderSignature> sign_readers(const Program& program) {
  std::vector<ReaderSignature> signatures;
  for (const ProgramNode& node : program.nodes) {
    const auto* source = dynamic_cast<const RecordSource*>(node.op.get());
    if (source == nullptr) continue;
    const Sampling sampling = source->sampling();
    signatures.push_back({source->part_count() > 0 ? source->part_count() : source->record_count(),
                          source->fingerprint(), sampling.shard_id, sampling.num_shards});
  }
  return signatures;
}

void Checkpoint::check_fits(const Checkpoint& own) const {
  if (is_shared != own.is_shared) {
    const auto order = [](bool shared) {
      return shared ? "an order that ranks share (a Loader's `shard`)" : "an order of its own";
    };
    refuse(order(is_shared), order(own.is_shared));
  }
  if (batch_size != own.batch_size) {
    refuse(fmt::format("batch size {}", batch_size), std::to_string(own.batch_size));
  }
  // The readers first: their arguments often differ only because their data does.
  for (size_t i = 0; i < std::min(readers.size(), own.readers.size()); ++i)
    compare(readers[i], own.readers[i]);
  // Both lists end with "return", so a difference in length shows as one of operators.
  for (size_t i = 0; i < std::min(nodes.size(), own.nodes.size()); ++i) {
    if (nodes[i].op != own.nodes[i].op) {
      refuse(fmt::format("another graph, with `{}` as step {}", nodes[i].op, i),
             fmt::format("`{}`", own.nodes[i].op));
    }
    if (nodes[i].hash != own.nodes[i].hash) {
      refuse("another graph",
             fmt::format("other arguments or inputs for `{}`, step {}", nodes[i].op, i));
    }
  }
}

std::string Checkpoint::encode() const {
  WireWriter out = kCheckpointEnvelope.begin();
  out.put(seed);
  out.put(epochs ? static_cast<uint8_t>(*epochs) : kEndless);
  out.put(cursor.epoch);
  out.put(cursor.offset);
  out.put(cursor.bookmark ? *cursor.bookmark : "");
  out.put(is_shared);
  out.put(batch_size);
  out.put_count(nodes.size());
  for (const NodeSignature& node : nodes) {
    out.put(node.op);
    out.put(node.hash);
  }
  out.put_count(readers.size());
  for (const ReaderSignature& reader : readers) {
    out.put(reader.size);
    out.put(reader.fingerprint);
    out.put(reader.shard_id);
    out.put(reader.num_shards);
  }
  out.put(successes);
  return Envelope::seal(std::move(out));
}

Checkpoint Checkpoint::decode(std::string_view bytes) {
  WireReader in = kCheckpointEnvelope.open(bytes);
  Checkpoint stored{in.get<uint64_t>()};
  if (const auto epochs = in.get<uint8_t>(); epochs != kEndless) {
    if (epochs > static_cast<uint8_t>(LastBatch::pad)) in.fail_damaged();
    stored.epochs = static_cast<LastBatch>(epochs);
  }
  stored.cursor = {in.get<int64_t>(), in.get<int64_t>()};
  if (auto bookmark = in.get<std::string>(); !bookmark.empty()) {
    stored.cursor.bookmark = std::make_shared<const std::string>(std::move(bookmark));
  }
  stored.is_shared = in.get<bool>();
  stored.batch_size = in.get<int32_t>();
  for (size_t left = in.get_count(); left > 0; --left) {
    stored.nodes.push_back({in.get<std::string>(), in.get<uint64_t>()});
  }
  for (size_t left = in.get_count(); left > 0; --left) {
    stored.readers.push_back(
        {in.get<int64_t>(), in.get<uint64_t>(), in.get<int32_t>(), in.get<int32_t>()});
  }
  stored.successes = in.get_tally();
  if (!in.at_end() || stored.nodes.empty()) in.fail_damaged();
  return stored;
}

}  // namespace feedline
