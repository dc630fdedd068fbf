// MXNet's RecordIO. A record is one or more pieces, each a magic number, a length and padded data.
// A writer cuts a record wherever it holds the magic number, so that this marks only pieces.
#pragma once

#include "io/containers/container_files.h"

namespace feedline {

struct LabelledImage {
  std::string_view labels;  ///< Floats, at any alignment.
  std::string_view image;
};

/// `joined` holds the result's bytes if the record has several pieces.
LabelledImage parse_recordio(std::string_view record, int64_t offset, std::string& joined);
/// The first label, from as few bytes as will do. Nothing if the record is damaged.
std::optional<float> peek_recordio_label(const ContainerFiles& files, int file, Stretch record);

/// An .idx file has no sizes, so one that leaves records out makes others seem large. This gives
/// such a record's own bytes.
Stretch trim_recordio(const ContainerFiles& files, int file, Stretch record);

RecordTable scan_recordio(const ContainerFiles& files, int file);

/// The offsets in an .idx file, in ascending order.
std::vector<int64_t> read_recordio_offsets(const IndexText& index);
/// The records at `offsets`, which count from `origin` bytes before the file.
RecordTable load_recordio_index(const ContainerFiles& files, int file, const IndexText& index,
                                std::span<const int64_t> offsets, int64_t origin);

}  // namespace feedline
