// TFRecord files: each record is its length, a checksum of that, the payload and its checksum.
#pragma once

#include <memory>

#include "io/containers/container_files.h"

namespace feedline {

bool is_tfrecord_header(std::string_view bytes);
/// What a whole record holds, once its checksums are verified.
std::string_view tfrecord_payload(std::string_view record, int64_t offset);

std::unique_ptr<Scanner> scan_tfrecords(ByteStream stream, bool keeps_contents);
/// From an index file that DALI's tfrecord2idx wrote.
RecordTable load_tfrecord_index(const ContainerFiles& files, int file, const IndexText& index);

}  // namespace feedline
