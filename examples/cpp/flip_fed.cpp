// Feeds an image of two pixels to a pipeline that turns it over, and then to a stored copy of it.
#include <feedline/pipeline.h>

#include <array>
#include <iostream>

using namespace feedline;

int main() try {
  Graph graph;
  const ValueRef images = graph({.op = "external_source", .name = "images"});
  const ValueRef coin = graph({.op = "random.coin_flip"});
  graph.set_outputs({graph({.op = "flip",
                            .inputs = {images},
                            .arguments = {{"vertical", 1}},
                            .argument_inputs = {{"horizontal", coin}}})});
  Pipeline pipeline(graph, {.batch_size = 8, .seed = 1});

  std::array<uint8_t, 2> pixels{1, 2};
  const ArrayView image{{{DType::uint8, {2, 1, 1}, "HWC"}, reinterpret_cast<std::byte*>(&pixels)}};
  pipeline.feed("images", {&image, 1});
  const Batch flipped = pipeline.run().batches[0];

  const std::string bytes = serialize({graph, pipeline.options()});
  auto [stored, options] = deserialize(bytes);
  options.batch_size = 16;
  Pipeline copy(stored, options);
  copy.feed("images", {&image, 1});

  for (const Batch& batch : {flipped, copy.run().batches[0]}) {
    const uint8_t* values = batch[0].as<uint8_t>();
    std::cout << int{values[0]} << ' ' << int{values[1]} << '\n';
  }
} catch (const Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
