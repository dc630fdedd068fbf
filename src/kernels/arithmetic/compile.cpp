// Settles an expression's types, and spells out its conversions as steps.
#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "kernels/arithmetic/expression.h"
#include "kernels/arithmetic/words.h"

namespace feedline::arithmetic {
namespace {

bool is_signed_integer(DType type) { return type >= DType::int8 && type <= DType::int64; }
bool is_half(DType type) { return is_floating(type) && size_of(type) == 2; }

// Narrow unsigned integers fit the signed lane, which converts and compares faster.
Lane lane_of(DType type) {
  if (is_floating(type)) return type == DType::float64 ? Lane::float64 : Lane::float32;
  return type == DType::uint32 || type == DType::uint64 ? Lane::unsigned_integer
                                                        : Lane::signed_integer;
}

bool is_signless(Op op) {
  constexpr Op kSignless[] = {Op::negate,  Op::square, Op::add,     Op::subtract, Op::multiply,
                              Op::bit_and, Op::bit_or, Op::bit_xor, Op::equal,    Op::not_equal};
  return std::ranges::find(kSignless, op) != std::end(kSignless);
}

bool can_overflow(Op op) {
  constexpr Op kOverflowing[] = {Op::negate,   Op::abs,      Op::square,   Op::add,
                                 Op::subtract, Op::multiply, Op::quotient, Op::pow};
  return std::ranges::find(kOverflowing, op) != std::end(kOverflowing);
}

// A value on the stack, with the steps that make it.
struct Term {
  DType type;
  std::vector<Step> steps;
  const Token* constant = nullptr;

  // Steps on a constant are done here, once.
  void add(const Step& step) {
    if (constant == nullptr || is_binary(step.op) || is_leaf(step.op) || step.op == Op::look_up) {
      steps.push_back(step);
      constant = nullptr;
      return;
    }
    uint64_t* word = &steps[0].constant;
    const Words<uint64_t, int> words{word, word, word, 1};
    step.op == Op::round_to_half ? round_word(step.type, *word) : apply_cheap(step, words);
  }

  // Makes the words hold only what the type can.
  void cut() {
    if (is_half(type)) {
      add({Op::round_to_half, Lane::float32, type});
    } else if (!is_floating(type) && type != DType::boolean && size_of(type) < 8) {
      add({Op::wrap, is_signed_integer(type) ? Lane::signed_integer : Lane::unsigned_integer,
           type});
    }
  }

  // Integers are promoted without a change to their words.
  void convert_to(DType wanted) {
    const DType old = std::exchange(type, wanted);
    if (old == wanted || !is_floating(wanted)) return;
    if (constant != nullptr && old == DType::float32 && wanted == DType::float64) {
      steps[0].constant = to_word<uint64_t>(constant->real);
    } else if (lane_of(old) != lane_of(wanted)) {
      add({wanted == DType::float64 ? Op::to_float64 : Op::to_float32, lane_of(old)});
    }
    if (is_half(wanted)) cut();
  }

  bool is_two() const {
    return constant != nullptr && (constant->real == 2 || constant->integer == 2);
  }

  static void round_word(DType half, uint64_t& word) {
    const auto value = from_word<float>(word);
    word = half == DType::float16 ? to_word<uint64_t>(convert<Half>(value))
                                  : to_word<uint64_t>(convert<BFloat16>(value));
  }
};

Term constant_term(const Token& token) {
  Term term{token.type, {{.op = Op::constant, .constant = token.integer}}, &token};
  if (token.type == DType::float64) {
    term.steps[0].constant = to_word<uint64_t>(token.real);
  } else if (is_floating(token.type)) {
    term.steps[0].constant = to_word<uint64_t>(static_cast<float>(token.real));
  } else if (token.type == DType::boolean) {
    term.steps[0].constant = token.integer != 0 ? 1 : 0;
  }
  term.cut();
  return term;
}

// The type that a function computes in.
DType working_type(const Token& function, DType promoted) {
  const Typing typing = function.typing;
  if (promoted == DType::boolean && (typing == Typing::numbers || typing == Typing::reals)) {
    fail_argument("expected a number among the operands of `{}`, got only bool; `cast` one first",
                  function.name);
  }
  if (typing == Typing::integers && is_floating(promoted)) {
    fail_argument("expected integers or booleans as the operands of `{}`, got {}", function.name,
                  to_string(promoted));
  }
  return typing == Typing::reals && !is_floating(promoted) ? DType::float32 : promoted;
}

// Applies `op` to the operands that `term` leaves.
void apply(Op op, Term& term) {
  term.constant = nullptr;
  const bool is_integer = !is_floating(term.type);
  if (op == Op::abs && is_integer && !is_signed_integer(term.type)) return;
  if (op == Op::divide && is_integer) op = Op::quotient;
  term.add({op, is_integer && is_signless(op) ? Lane::unsigned_integer : lane_of(term.type)});
  if (op >= Op::equal && op <= Op::greater_equal) {
    term.type = DType::boolean;
  } else if (!is_integer || can_overflow(op)) {
    term.cut();
  }
}

void apply_unary(const Token& function, std::span<const DType> inputs, Term& term) {
  if (function.typing == Typing::table) {
    term.type = inputs[function.input];
    term.add({Op::look_up, {}, term.type, static_cast<uint8_t>(function.input), function.integer});
  } else if (function.typing == Typing::conversion) {
    term.convert_to(function.type);
    term.constant = nullptr;
  } else {
    term.convert_to(working_type(function, term.type));
    apply(function.op, term);
  }
}

void apply_binary(const Token& function, Term& left, Term right) {
  const Lane left_lane = lane_of(left.type);
  const bool has_uint64 = left.type == DType::uint64 || right.type == DType::uint64;
  const DType type = working_type(function, promote(left.type, right.type));
  left.convert_to(type);
  if (function.op == Op::pow && right.is_two()) return apply(Op::square, left);
  right.convert_to(type);
  left.steps.insert(left.steps.end(), right.steps.begin(), right.steps.end());
  if (function.typing == Typing::comparison && has_uint64 && type == DType::int64) {
    left.add({Op::order, left_lane});
    left.add({Op::constant});
  }
  apply(function.op, left);
}

}  // namespace

DType promote(DType a, DType b) {
  if (a == b || b == DType::boolean) return a;
  if (a == DType::boolean) return b;
  if (is_floating(a) != is_floating(b)) return is_floating(a) ? a : b;
  if (is_half(a) && is_half(b)) return DType::float32;
  if (is_signed_integer(a) == is_signed_integer(b)) return size_of(a) > size_of(b) ? a : b;
  if (is_signed_integer(b)) std::swap(a, b);
  if (size_of(a) > size_of(b)) return a;
  return b == DType::uint8 ? DType::int16 : b == DType::uint16 ? DType::int32 : DType::int64;
}

Formula compile(const Expression& expression, std::span<const DType> inputs) {
  Formula formula{.input_count = static_cast<int>(inputs.size()), .is_bytewise = true};
  std::vector<Term> stack;
  for (const Token& token : expression) {
    if (token.op == Op::input) {
      const DType type = inputs[token.input];
      stack.push_back({type, {{Op::input, {}, type, static_cast<uint8_t>(token.input)}}});
    } else if (token.op == Op::constant) {
      stack.push_back(constant_term(token));
    } else if (is_binary(token.op)) {
      Term right = std::move(stack.back());
      stack.pop_back();
      formula.is_wide |= size_of(promote(stack.back().type, right.type)) == 8;
      apply_binary(token, stack.back(), std::move(right));
    } else {
      apply_unary(token, inputs, stack.back());
    }
    const DType type = stack.back().type;
    formula.is_wide |= size_of(type) == 8;
    // A small constant of a wider type may still be compared with bytes.
    const bool is_small = token.op == Op::constant && !is_floating(type) && token.integer < 256;
    formula.is_bytewise &= is_small || type == DType::uint8 || type == DType::boolean;
  }
  Term& result = stack.back();
  // Storing cuts the words too.
  const Op last = result.steps.back().op;
  if (last == Op::wrap || last == Op::round_to_half) result.steps.pop_back();
  std::erase_if(result.steps, [&](const Step& step) {
    return step.op == Op::wrap && size_of(step.type) == 4 && !formula.is_wide;
  });
  formula.is_bytewise &=
      size_of(result.type) == 1 && std::ranges::none_of(result.steps, [](const Step& step) {
        return is_costly(step.op) || step.op == Op::look_up;
      });
  formula.output = result.type;
  formula.result = lane_of(result.type);
  formula.step_count = static_cast<int>(result.steps.size());
  std::ranges::copy(result.steps, formula.steps);
  return formula;
}

}  // namespace feedline::arithmetic
