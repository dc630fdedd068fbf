#include "feedline/types.h"

#include <array>

namespace feedline {

std::string_view to_string(DType type) {
  static constexpr std::array<std::string_view, 12> kNames = {
      "uint8", "uint16", "uint32",  "uint64",  "int8",    "int16",
      "int32", "int64",  "float16", "float32", "float64", "bool"};
  return type == DType::bfloat16 ? "bfloat16" : kNames.at(static_cast<size_t>(type));
}

std::string_view to_string(Device device) { return device == Device::gpu ? "gpu" : "cpu"; }

}  // namespace feedline
