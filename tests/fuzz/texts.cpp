// Lists of files, JSON, COCO's annotations, manifests, and shorter texts.
#include <algorithm>
#include <cctype>

#include "io/containers/braces.h"
#include "io/containers/coco.h"
#include "io/file_index.h"
#include "io/json.h"
#include "io/text.h"
#include "modules/remote/aws_profile.h"
#include "modules/remote/content_range.h"
#include "modules/remote/s3_xml.h"
#include "ops/readers/nemo_asr_manifest.h"
#include "repairs.h"
#include "target.h"

namespace feedline::fuzz {
namespace {

// The listed files are not opened.
FUZZ_TARGET(file_list) {
  const ListColumns kColumns[] = {{},
                                  {},
                                  {.path = "path", .labels = std::vector<std::string>{"label"}},
                                  {.labels = std::vector<std::string>{}},
                                  {.class_names = {"cat", "dog"}}};
  const MemoryFile list(input);
  const auto read_list = [&] {
    const FileIndex index =
        index_file_list(list.path(), "root", kColumns[Choices(input).below(std::size(kColumns))]);
    const Labels& labels = index.labels();
    FUZZ_CHECK(labels.entry_count() == 0 || labels.entry_count() == index.size());
    for (int64_t entry = 0; entry < index.size(); ++entry) index.source(entry);
    for (int64_t entry = 0; entry < labels.entry_count(); ++entry) {
      std::byte stored[8];
      for (int64_t i = 0; i < labels.count(entry); ++i) {
        store_number(labels.at(entry, i), labels.dtype(), stored);
      }
    }
    index.fingerprint();
  };
  accepts(read_list, ErrorKind::invalid_argument);
}

void draw_masks(const coco::Annotations& annotations) {
  for (const coco::Image& image : annotations.images) {
    FUZZ_CHECK(image.height >= 0 && image.width >= 0);
    if (std::max(image.height, image.width) > 256) continue;
    std::vector<int32_t> scratch(size_t{1} * image.height * image.width), pixels(scratch.size());
    accepts([&] { coco::draw_labels(annotations, image, scratch.data(), pixels.data()); });
  }
}

// Whatever is read as JSON must be saved, and loaded again.
FUZZ_TARGET(coco) {
  coco::Preprocessed data;
  if (input.starts_with("FEEDCOCO")) {
    save_in_scratch("annotations.feedline", mostly_repaired(input, repair_saved_coco));
    if (!accepts([&] { data = coco::load(scratch_folder(), {}); })) return;
    return draw_masks(data.annotations);
  }
  Choices choices(input);
  data.selection = {0.1F, choices.one_in(2), choices.one_in(2), choices.one_in(2)};
  const MemoryFile file(input);
  if (!accepts(
          [&] { data.annotations = coco::read_json(file.path(), {}, data.selection, {}, true); }))
    return;
  draw_masks(data.annotations);
  if (!choices.one_in(16)) return;
  coco::save(data, scratch_folder());
  FUZZ_CHECK(coco::load(scratch_folder(), {}).annotations.text == data.annotations.text);
}

// What a document dumps must be a document that dumps the same.
FUZZ_TARGET(json) {
  std::string text, dumped;
  if (!accepts([&] { text = to_utf8(std::string(input)); })) return;
  if (accepts([&] { dumped = JsonDocument(std::string(input), "name").root().dump(); })) {
    const std::string settled = JsonDocument(dumped).root().dump();
    FUZZ_CHECK(JsonDocument(settled).root().dump() == settled);
  }
  // A manifest's relative paths are looked for, so none may lead out of a folder.
  if (text.find("..") != text.npos || text.find("u002") != text.npos) return;
  accepts([&] { read_manifest(save_in_scratch("manifest", input), {}); });
}

FUZZ_TARGET(remote_texts) {
  Listing listing;
  accepts([&] { remote::add_listing_page(input, "data/", listing); });
  accepts([&] { remote::element_text(input, "Message"); });
  remote::ProfileSettings settings;
  FUZZ_CHECK(remote::add_profile(input, "default", settings) || settings.empty());
  FUZZ_CHECK(remote::whole_object(input).size >= -1);
  accepts([&] {
    const remote::Part part = remote::part_in_range(input, 5);
    FUZZ_CHECK(part.offset == 5 && part.size > 0 && part.size <= part.total - part.offset);
  });
}

FUZZ_TARGET(short_texts) {
  std::vector<Number> numbers;
  parse_numbers(input, ",;", numbers);
  for (const Number& number : std::span(numbers).first(std::min<size_t>(numbers.size(), 2))) {
    for (const DType type : {DType::uint8, DType::int64, DType::uint64, DType::float16}) {
      std::byte stored[8];
      accepts([&] { store_number(number, type, stored); });
    }
  }
  accepts([&] { check_utf8(to_utf8(std::string(input))); });
  without_secrets(input);
  parent_of(input);
  // Patterns are looked for as paths, and a few characters can stand for millions of them.
  const auto digits = std::ranges::count_if(input, [](uint8_t c) { return std::isdigit(c) != 0; });
  if (input.size() <= 40 && digits <= 4 && input.find('/') == input.npos) {
    FUZZ_CHECK(!expand_braces({{scratch_folder() + std::string(input)}}).empty());
  }
}

}  // namespace
}  // namespace feedline::fuzz
