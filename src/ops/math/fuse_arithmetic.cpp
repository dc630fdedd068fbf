// Joins a tree of arithmetic into one expression. Each step still rounds to its own type, and the
// members stay in the graph and plan, so values, layouts and errors are those of the unfused graph.
#include <algorithm>
#include <utility>

#include "graph/program.h"
#include "ops/math/formula_operator.h"

namespace feedline {
namespace {

constexpr const char* kFusedArithmeticOp = "_fused_arithmetic";

// Input 0 is the tree's root, which only plans.
class FusedArithmetic final : public FormulaOperator {
 public:
  FusedArithmetic() : FormulaOperator(1) {}

  void configure(const NodeSetup&) override { expression = {{.op = arithmetic::Op::constant}}; }

  void plan(const SampleContext& sample) const override {
    TensorDesc output = sample.input();
    output.dtype = formula(sample).output;
    sample.plan_output(output);
  }
};

FEEDLINE_OPERATOR(FusedArithmetic,
                  Schema(kFusedArithmeticOp, "Does a tree of arithmetic in one pass.")
                      .cpu()
                      .gpu()
                      .gpu_within(1e-6)
                      .inputs(1, arithmetic::kMaxInputs + 1, {InputUse::shape, InputUse::data}));

struct ExpressionTree {
  arithmetic::Expression expression;
  std::vector<ValueRef> inputs;
  bool is_fused = false;

  bool is_costly() const {
    return std::ranges::any_of(expression, arithmetic::is_costly, &arithmetic::Token::op);
  }

  void append(arithmetic::Token token, const ExpressionTree& from) {
    if (token.op == arithmetic::Op::input) {
      const ValueRef value = from.inputs[token.input];
      token.input = static_cast<int>(std::ranges::find(inputs, value) - inputs.begin());
      if (token.input == std::ssize(inputs)) inputs.push_back(value);
    }
    expression.push_back(token);
  }

  // With `branch` in place of the input `value`.
  ExpressionTree grafted(ValueRef value, const ExpressionTree& branch) const {
    ExpressionTree tree{.is_fused = true};
    for (const arithmetic::Token& token : expression) {
      if (token.op == arithmetic::Op::input && inputs[token.input] == value) {
        for (const arithmetic::Token& inner : branch.expression) tree.append(inner, branch);
      } else {
        tree.append(token, *this);
      }
    }
    return tree;
  }
};

// By node: whether its data is needed by more than one other, or by the user.
std::vector<bool> find_shared_nodes(const Program& program) {
  std::vector<bool> shared(program.nodes.size());
  std::vector<const ProgramNode*> reader(program.nodes.size());
  for (size_t index = 0; index < program.nodes.size(); ++index) {
    const ProgramNode& node = program.nodes[index];
    shared[index] = node.preserve;
    ProgramNode::for_each_use(node, [&](ValueRef value, InputUse use) {
      if (use == InputUse::shape) return;
      const ProgramNode* earlier = std::exchange(reader[value.node], &node);
      if (earlier != nullptr && earlier != &node) shared[value.node] = true;
    });
  }
  for (const ValueRef output : program.outputs) shared[output.node] = true;
  return shared;
}

// By node; empty for other operators, and for the members that another tree has taken.
std::vector<ExpressionTree> grow_trees(Program& program) {
  const std::vector<bool> shared = find_shared_nodes(program);
  std::vector<ExpressionTree> trees(program.nodes.size());
  for (size_t index = 0; index < trees.size(); ++index) {
    const ProgramNode& node = program.nodes[index];
    const auto* op = dynamic_cast<const FormulaOperator*>(node.op.get());
    if (op == nullptr || node.schema->name == kFusedArithmeticOp) continue;
    trees[index] = {op->expression, node.inputs};
    for (const ValueRef input : node.inputs) {
      ExpressionTree& branch = trees[input.node];
      if (branch.expression.empty() || shared[input.node]) continue;
      // Another operand may be much larger, and the branch would be repeated for each element.
      if (branch.is_costly() && node.inputs.size() > 1) continue;
      ExpressionTree grown = trees[index].grafted(input, branch);
      if (!arithmetic::fits(grown.expression)) continue;
      trees[index] = std::move(grown);
      branch = {};
      program.nodes[input.node].plan_only = true;
    }
  }
  return trees;
}

void fuse_arithmetic(Program& program) {
  std::vector<ExpressionTree> trees = grow_trees(program);
  std::map<ValueRef, ValueRef> replacements;
  for (int index = 0; index < std::ssize(trees); ++index) {
    if (!trees[index].is_fused) continue;
    ProgramNode& root = program.nodes[index];
    root.plan_only = true;
    Node spec{.op = kFusedArithmeticOp,
              .inputs = {{index, 0}},
              .device = root.device,
              .preserve = std::exchange(root.preserve, false),
              .origin = root.origin};
    spec.inputs.insert(spec.inputs.end(), trees[index].inputs.begin(), trees[index].inputs.end());
    replacements[{index, 0}] = {program.add(spec), 0};
    ProgramNode& fused = program.nodes.back();
    fused.label = program.nodes[index].label;
    fused.is_fused = true;
    dynamic_cast<FormulaOperator&>(*fused.op).expression = std::move(trees[index].expression);
  }
  const auto replace = [&](ValueRef& value, InputUse use) {
    const auto found = replacements.find(value);
    if (found != replacements.end() && use != InputUse::shape) value = found->second;
  };
  for (ProgramNode& node : program.nodes) ProgramNode::for_each_use(node, replace);
  for (ValueRef& output : program.outputs) replace(output, InputUse::data);
}

[[maybe_unused]] const bool kRegisteredArithmeticPass = register_pass(fuse_arithmetic);

}  // namespace
}  // namespace feedline
