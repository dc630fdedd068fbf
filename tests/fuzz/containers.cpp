// Containers of records. An input's further parts are an index file and a bookmark.
#define ZLIB_CONST
#include <zlib.h>

#include <functional>

#include "io/containers/lmdb.h"
#include "io/containers/recordio.h"
#include "io/containers/tfrecord.h"
#include "io/containers/webdataset.h"
#include "repairs.h"
#include "target.h"

namespace feedline::fuzz {
namespace {

using Scan = std::function<std::unique_ptr<Scanner>(ByteStream)>;

void with_container(std::string_view bytes, const std::function<void(const ContainerFiles&)>& use) {
  const MemoryFile file(bytes);
  std::optional<ContainerFiles> files;
  if (accepts([&] { files.emplace(std::vector{file.path()}, StorageOptions{}); })) use(*files);
}

// Whatever a table lists must lie in the file.
RecordTable checked_table(const ContainerFiles& files, const std::function<RecordTable()>& make) {
  RecordTable table;
  accepts([&] { table = make(); });
  for (int64_t record = 0; record < table.size(); ++record) {
    if (!table.damage(record).empty()) continue;
    for (const Stretch part : table.components(record)) {
      FUZZ_CHECK(!part.exists() || (part.size >= 0 && part.end() <= files.size(0)));
    }
  }
  return table;
}

struct Streamed {
  std::vector<std::string> bookmarks;
  std::vector<std::vector<std::string>> contents;  // None for damage.
  bool has_ended = false;
};

Streamed stream_records(const ContainerFiles& files, std::string_view bookmark, const Scan& scan) {
  Streamed found;
  const auto read_all = [&] {
    const std::unique_ptr<Scanner> scanner = scan(files.stream(0, bookmark));
    found.bookmarks.push_back(scanner->bookmark());
    for (ScannedRecord record; scanner->next(record);) {
      if (!record.damage.empty()) record.contents.clear();
      for (size_t i = 0; i < record.contents.size() && !files.find_gzip(); ++i) {
        const Stretch part = record.components[i];
        FUZZ_CHECK(!part.exists() || record.contents[i] == files.read(0, part));
      }
      found.contents.push_back(record.contents);
      found.bookmarks.push_back(scanner->bookmark());
    }
    scanner->doubt();
  };
  found.has_ended = accepts(read_all, ErrorKind::invalid_argument);
  return found;
}

// A stream that goes on from a bookmark must give just the records that were still to come.
void check_stream(const ContainerFiles& files, std::string_view foreign_bookmark, Choices& choices,
                  const Scan& scan) {
  if (!foreign_bookmark.empty()) stream_records(files, foreign_bookmark, scan);
  Streamed all = stream_records(files, "", scan);
  if (!all.has_ended) return;
  const int passed = choices.below(std::ssize(all.bookmarks));
  const Streamed rest = stream_records(files, all.bookmarks[passed], scan);
  all.contents.erase(all.contents.begin(), all.contents.begin() + passed);
  FUZZ_CHECK(rest.has_ended && rest.contents == all.contents);
}

FUZZ_TARGET(tar) {
  const std::vector<std::string> parts = split_parts(input, 3);
  Choices choices(input);
  const ComponentRules rules{{{"jpg", "png"}, {"cls"}, {"jpg"}},
                             choices.one_in(2),
                             static_cast<ComponentRules::Missing>(choices.below(3))};
  with_container(mostly_repaired(parts[0], repair_tar), [&](const ContainerFiles& files) {
    check_stream(files, parts[2], choices, [&](ByteStream stream) {
      return scan_webdataset(std::move(stream), rules, true);
    });
    if (files.find_gzip()) return;
    const RecordTable table = checked_table(files, [&] {
      if (!parts[1].empty()) return load_webdataset_index(files, 0, {"index", parts[1]}, rules);
      return RecordTable(3, *scan_webdataset(files.stream(0, ""), rules, false));
    });
    for (int64_t record = 0; record < table.size(); ++record) member_name(table.name(record), 2);
  });
}

FUZZ_TARGET(tfrecord) {
  const std::vector<std::string> parts = split_parts(input, 3);
  Choices choices(input);
  with_container(mostly_repaired(parts[0], repair_tfrecords), [&](const ContainerFiles& files) {
    check_stream(files, parts[2], choices,
                 [](ByteStream stream) { return scan_tfrecords(std::move(stream), true); });
    if (files.find_gzip()) return;
    const RecordTable table = checked_table(files, [&] {
      if (!parts[1].empty()) return load_tfrecord_index(files, 0, {"index", parts[1]});
      return RecordTable(1, *scan_tfrecords(files.stream(0, ""), false));
    });
    for (int64_t record = 0; record < table.size(); ++record) {
      const Stretch place = table.components(record)[0];
      accepts([&] { tfrecord_payload(as_text(exact_copy(files.read(0, place))), place.offset); });
    }
  });
}

FUZZ_TARGET(recordio) {
  const std::vector<std::string> parts = split_parts(input, 2);
  with_container(parts[0], [&](const ContainerFiles& files) {
    if (files.find_gzip()) return;
    const RecordTable table = checked_table(files, [&] {
      if (parts[1].empty()) return scan_recordio(files, 0);
      const IndexText index("index", parts[1]);
      return load_recordio_index(files, 0, index, read_recordio_offsets(index), 0);
    });
    for (int64_t record = 0; record < table.size(); ++record) {
      if (!table.damage(record).empty()) continue;
      const Stretch place = trim_recordio(files, 0, table.components(record)[0]);
      peek_recordio_label(files, 0, place);
      std::string joined;
      accepts([&] { parse_recordio(as_text(exact_copy(files.read(0, place))), 0, joined); });
    }
  });
}

FUZZ_TARGET(lmdb) {
  with_container(input, [](const ContainerFiles& files) {
    checked_table(files, [&] { return scan_lmdb(files, 0); });
  });
}

// Nothing unless the file is sound members, with perhaps zeros after each.
std::optional<std::string> gunzip_with_zlib(std::string_view file) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(file.data()),
                  .avail_in = static_cast<uInt>(file.size())};
  inflateInit2(&stream, MAX_WBITS + 16);
  std::string inflated, piece(1 << 16, '\0');
  int status = Z_OK;
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(piece.data());
    stream.avail_out = piece.size();
    status = inflate(&stream, Z_NO_FLUSH);
    inflated.append(piece, 0, piece.size() - stream.avail_out);
    if (status != Z_STREAM_END) continue;
    for (; stream.avail_in > 0 && *stream.next_in == 0; --stream.avail_in) ++stream.next_in;
    if (stream.avail_in > 0) status = inflateReset(&stream);
  }
  inflateEnd(&stream);
  return status == Z_STREAM_END ? std::optional(inflated) : std::nullopt;
}

FUZZ_TARGET(gzip) {
  const std::vector<std::string> parts = split_parts(input, 2);
  with_container(parts[0], [&](const ContainerFiles& files) {
    if (!files.find_gzip()) return;
    const auto rest_from = [&](std::string_view bookmark) {
      std::string all;
      const auto read_all = [&] {
        ByteStream stream = files.stream(0, bookmark);
        for (std::string_view piece; !(piece = stream.peek(1 << 14)).empty();) {
          all += piece;
          stream.consume(std::ssize(piece));
        }
      };
      return accepts(read_all, ErrorKind::invalid_argument) ? std::optional(all) : std::nullopt;
    };
    if (!parts[1].empty()) rest_from(parts[1]);
    const std::optional<std::string> expected = gunzip_with_zlib(parts[0]);
    FUZZ_CHECK(rest_from("") == expected);
    if (!expected) return;
    ByteStream stream = files.stream(0, "");
    FUZZ_CHECK(stream.consume(Choices(input).below(std::ssize(*expected) + 1)));
    FUZZ_CHECK(rest_from(stream.mark().to_bookmark()) == expected->substr(stream.position()));
  });
}

}  // namespace
}  // namespace feedline::fuzz
