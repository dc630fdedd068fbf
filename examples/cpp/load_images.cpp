// One epoch of training batches from a folder of class folders, on the GPU if there is one.
#include <feedline/gpu_queue.h>
#include <feedline/pipeline.h>

#include <iostream>

namespace fl = feedline;

namespace {

fl::Graph training_graph(const std::string& root) {
  const fl::Device device = fl::gpu_count() > 0 ? fl::Device::gpu : fl::Device::cpu;
  fl::Graph graph;
  const auto read = graph.add(
      {.op = "readers.file", .arguments = {{"file_root", root}, {"random_shuffle", true}}});
  auto images = graph({.op = "decoders.image", .inputs = {read[0]}, .device = device});
  images = graph({.op = "random_resized_crop", .inputs = {images}, .arguments = {{"size", 224}}});
  const auto coin = graph({.op = "random.coin_flip"});
  images = graph({.op = "crop_mirror_normalize",
                  .inputs = {images},
                  .arguments = {{"mean", {123.7, 116.3, 103.5}}, {"std", {58.4, 57.1, 57.4}}},
                  .argument_inputs = {{"mirror", coin}}});
  graph.set_outputs({images, read[1]});
  return graph;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) {
    std::cerr << "usage: load_images FOLDER\n";
    return 2;
  }
  fl::Pipeline pipeline(training_graph(argv[1]), {.batch_size = 32, .on_error = fl::OnError::skip});
  pipeline.use_epochs(fl::LastBatch::partial);
  for (int64_t left = *pipeline.epoch_steps(fl::LastBatch::partial); left > 0; --left) {
    const fl::Outputs outputs = pipeline.run();
    const fl::Tensor images = outputs.batches[0].as_tensor();
    std::cout << to_string(images.dtype) << ' ' << to_string(images.shape) << '\n';
    for (const auto& skipped : outputs.skipped) std::cout << "skipped " << skipped.source << '\n';
  }
} catch (const fl::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
