#include "exec/order/mixture.h"

#include <cmath>
#include <numeric>

#include "core/fail.h"
#include "feedline/source.h"
#include "graph/source_mixer.h"

namespace feedline {
namespace {

const SourceMixer* as_mixer(const ProgramNode& node) {
  return dynamic_cast<const SourceMixer*>(node.op.get());
}

}  // namespace

std::optional<Mixture> Mixture::find(const Program& program) {
  Mixture mixture;
  for (const ProgramNode& node : program.nodes) {
    const SourceMixer* mixer = as_mixer(node);
    if (mixer == nullptr) continue;
    try {
      if (mixture.weights_.empty()) {
        mixture.weights_ = mixer->weights();
        mixture.samples_per_epoch_ = mixer->samples_per_epoch();
      } else if (mixture.weights_ != mixer->weights()) {
        fail_argument("expected one mix in a pipeline, got two with different weights");
      }
      for (int source = 0; source < std::ssize(node.inputs); ++source) {
        mixture.add_members(program, node.inputs[source].node, source);
      }
      if (mixture.members_.empty()) fail_argument("expected sources with readers, got none");
    } catch (const Error& error) {
      throw node.blame(error);
    }
  }
  if (mixture.weights_.empty()) return std::nullopt;
  mixture.find_gaps(program);
  mixture.check_outputs(program);
  for (auto weight = mixture.weights_.begin(); weight != mixture.weights_.end(); ++weight) {
    const double left = std::accumulate(weight, mixture.weights_.end(), 0.0);
    mixture.shares_.push_back(left > 0 ? std::llround(*weight / left * 0x1p32) : 0);
  }
  return mixture;
}

void Mixture::add_members(const Program& program, int node, int source) {
  std::vector<bool> is_upstream(node + 1);
  is_upstream[node] = true;
  for (int index = node; index >= 0; --index) {
    if (!is_upstream[index]) continue;
    const ProgramNode& upstream = program.nodes[index];
    if (as_mixer(upstream) != nullptr)
      fail_argument("expected one mix in a pipeline, got one within another");
    ProgramNode::for_each_use(upstream, [&](ValueRef v, InputUse) { is_upstream[v.node] = true; });
    if (dynamic_cast<const RecordSource*>(upstream.op.get()) == nullptr) continue;
    if (members_.try_emplace(index, source).first->second != source) {
      fail_argument("expected each source to have readers of its own, got one in sources {} and {}",
                    members_[index], source);
    }
  }
}

void Mixture::find_gaps(const Program& program) {
  has_gaps_.resize(program.nodes.size());
  for (int index = 0; index < std::ssize(program.nodes); ++index) {
    if (as_mixer(program.nodes[index]) != nullptr) continue;
    has_gaps_[index] = members_.contains(index);
    ProgramNode::for_each_use(program.nodes[index], [&](ValueRef value, InputUse) {
      if (has_gaps_[value.node]) has_gaps_[index] = true;
    });
  }
}

// A reader skips the other sources' turns, so what bypasses the mix would lack samples.
void Mixture::check_outputs(const Program& program) const {
  for (size_t output = 0; output < program.outputs.size(); ++output) {
    const int node = program.outputs[output].node;
    if (!has_gaps_[node]) continue;
    throw program.nodes[node].blame(
        {ErrorKind::invalid_argument,
         fmt::format(
             "expected output {} to pass through `readers.mix`, as its reader's other outputs do",
             output)});
  }
}

// Each source takes its share of the turns, evenly spread, and passes the rest on.
Mixture::Turn Mixture::turn(int64_t serial) const {
  int source = 0;
  for (; source + 1 < std::ssize(shares_); ++source) {
    const auto taken = [&](int64_t turns) {
      return static_cast<int64_t>(
          (static_cast<__uint128_t>(turns) * shares_[source] + (1U << 31)) >> 32);
    };
    if (taken(serial + 1) > taken(serial)) return {source, taken(serial)};
    serial -= taken(serial);
  }
  return {source, serial};
}

}  // namespace feedline
