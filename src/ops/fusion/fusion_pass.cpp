// Joins decode -> crop -> resize -> flip -> normalize, in any order and number that one resampling
// can express. The members stay in the graph and plan as before, so shapes, random draws and errors
// cannot differ from the unfused graph's.
#include <utility>

#include "graph/program.h"
#include "ops/decoders/image_decoder.h"
#include "ops/fusion/fused.h"
#include "ops/shared/image_step.h"

namespace feedline {
namespace {

constexpr int kNoReader = -1;
constexpr int kManyReaders = -2;

bool is_plain_decoder(const ProgramNode& node) {
  const auto* decoder = dynamic_cast<const ImageDecoder*>(node.op.get());
  return decoder != nullptr && decoder->gives_plain_images();
}

class Fuser {
 public:
  explicit Fuser(Program& program)
      : program_(program),
        count_(static_cast<int>(program.nodes.size())),
        reader_(count_, kNoReader),
        roles_(count_, ImageRole::none) {
    for (int index = 0; index < count_; ++index) {
      const ProgramNode& node = program.nodes[index];
      if (node.preserve) reader_[index] = kManyReaders;
      ProgramNode::for_each_use(node, [&](ValueRef value, InputUse use) {
        if (use == InputUse::shape) return;
        reader_[value.node] = reader_[value.node] == kNoReader ? index : kManyReaders;
      });
      const auto* step = dynamic_cast<const ImageStep*>(node.op.get());
      if (step != nullptr && node.op->output_count() == 1 && is_image(node.inputs[0].node)) {
        roles_[index] = step->image_role();
      }
    }
    for (const ValueRef output : program.outputs) reader_[output.node] = kManyReaders;
  }

  void run() {
    for (int index = 0; index < count_; ++index) {
      const ProgramNode& node = program_.nodes[index];
      if (node.plan_only || (!is_plain_decoder(node) && roles_[index] == ImageRole::none)) continue;
      const std::vector<int> chain = chain_from(index);
      if (chain.size() > 1) fuse(chain);
    }
  }

 private:
  // Whether a node is known to give 8-bit HWC images.
  bool is_image(int index) const {
    const ProgramNode& node = program_.nodes[index];
    if (node.schema->name == kUploadOp) return is_image(node.inputs[0].node);
    return is_plain_decoder(node) || roles_[index] == ImageRole::view ||
           roles_[index] == ImageRole::resample;
  }

  // A member's pixels never exist, so it must have no reader but the next member.
  std::vector<int> chain_from(int first) const {
    std::vector<int> chain{first};
    bool has_resampled = roles_[first] == ImageRole::resample;
    while (chain.size() < kLongestFusedChain) {
      const int next = reader_[chain.back()];
      if (next < 0 || roles_[next] == ImageRole::none ||
          program_.nodes[next].inputs[0].node != chain.back()) {
        break;
      }
      if (roles_[next] == ImageRole::resample && std::exchange(has_resampled, true)) break;
      chain.push_back(next);
    }
    return chain;
  }

  void fuse(const std::vector<int>& chain) {
    const ProgramNode head = program_.nodes[chain.front()];
    Node spec{is_plain_decoder(head) ? kFusedDecodeOp : kFusedEditOp, {head.inputs[0]}};
    spec.device = head.device;
    spec.origin = head.origin;
    spec.preserve = std::exchange(program_.nodes[chain.back()].preserve, false);
    std::vector<const ImageStep*> steps;
    for (const int member : chain) {
      const Operator* op = program_.nodes[member].op.get();
      if (const auto* step = dynamic_cast<const ImageStep*>(op)) steps.push_back(step);
      spec.inputs.push_back({member, 0});
      program_.nodes[member].plan_only = true;
    }
    const ValueRef last{chain.back(), 0}, fused{program_.add(spec), 0};
    program_.nodes.back().label = head.label;
    program_.nodes.back().is_fused = true;
    dynamic_cast<FusedSteps&>(*program_.nodes.back().op).steps = std::move(steps);

    std::ranges::replace(program_.outputs, last, fused);
    for (ProgramNode& node : program_.nodes) {
      ProgramNode::for_each_use(node, [&](ValueRef& value, InputUse use) {
        if (value == last && use != InputUse::shape) value = fused;
      });
    }
  }

  Program& program_;
  int count_;
  std::vector<int> reader_;  // By node: the one node that reads its data.
  std::vector<ImageRole> roles_;
};

[[maybe_unused]] const bool kRegistered =
    register_pass([](Program& program) { Fuser(program).run(); });

}  // namespace
}  // namespace feedline
