// From DALI's expressions, such as "mul(&0 $0:float32)", to ours: "$0 float32:2.5 *".
#include <algorithm>
#include <charconv>

#include "core/fail.h"
#include "graph/dali/rewrites.h"

namespace feedline::dali {
namespace {

// Those of `_arithmetic`. The others have the same names in `_math`.
constexpr std::pair<std::string_view, std::string_view> kExactFunctions[] = {
    {"add", "+"},     {"sub", "-"},       {"mul", "*"},     {"fdiv", "/"},       {"div", "//"},
    {"minus", "-x"},  {"bitand", "&"},    {"bitor", "|"},   {"bitxor", "^"},     {"eq", "=="},
    {"neq", "!="},    {"lt", "<"},        {"leq", "<="},    {"gt", ">"},         {"geq", ">="},
    {"min", "min"},   {"max", "max"},     {"abs", "abs"},   {"fabs", "fabs"},    {"floor", "floor"},
    {"ceil", "ceil"}, {"rsqrt", "rsqrt"}, {"sqrt", "sqrt"}, {"clamp", "max min"}};

struct Constants {
  std::vector<int64_t> integers;
  std::vector<double> reals;
};

std::string operand_word(std::string_view word, const Constants& constants) {
  if (word.starts_with('&')) return fmt::format("${}", word.substr(1));
  const size_t colon = word.find(':');
  if (word.starts_with('$') && colon != std::string_view::npos) {
    const std::string_view type = word.substr(colon + 1);
    size_t index = SIZE_MAX;
    std::from_chars(word.data() + 1, word.data() + colon, index);
    if (type.starts_with("float")) {
      if (index < constants.reals.size()) return fmt::format("{}:{}", type, constants.reals[index]);
    } else if (index < constants.integers.size()) {
      return fmt::format("{}:{}", type, constants.integers[index]);
    }
  }
  fail_data(R"(expected an input or a constant in an expression, got "{}")", word);
}

}  // namespace

std::vector<ValueRef> add_arithmetic(Graph& graph, Node node, const Operation& /*operation*/) {
  Constants constants;
  if (auto found = take<std::vector<int64_t>>(node, "integer_constants")) {
    constants.integers = std::move(*found);
  }
  if (auto found = take<std::vector<double>>(node, "real_constants")) {
    constants.reals = std::move(*found);
  }
  const std::string text = take<std::string>(node, "expression_desc").value_or("");
  const size_t open = text.find('(');
  if (open == std::string::npos || !text.ends_with(')')) {
    fail_data(R"(expected a function with its operands, got "{}")", text);
  }
  const std::string function = text.substr(0, open);
  if (function == "plus") return node.inputs;

  std::vector<std::string> words;
  for (size_t start = open + 1; start < text.size();) {
    const size_t end = text.find_first_of(" )", start);
    words.push_back(operand_word(std::string_view(text).substr(start, end - start), constants));
    start = end + 1;
  }
  if (function == "clamp") std::ranges::reverse(words);
  std::string expression;
  for (const std::string& word : words) expression += word + ' ';

  const auto* exact =
      std::ranges::find(kExactFunctions, function, [](const auto& entry) { return entry.first; });
  const bool is_exact = exact != std::end(kExactFunctions);
  node.op = is_exact ? "_arithmetic" : "_math";
  node.arguments["expression"] = expression.append(is_exact ? exact->second : function);
  return graph.add(std::move(node));
}

}  // namespace feedline::dali
