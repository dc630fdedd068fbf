// Makes the checksums of a mutated input right again, so that it reaches the code behind them.
#pragma once

#include <string>
#include <string_view>

namespace feedline::fuzz {

void repair_png(std::string& file);
void repair_flac(std::string& file);
void repair_ogg(std::string& file);
void repair_tar(std::string& file);
void repair_tfrecords(std::string& file);
/// The tail of a serialized pipeline or a checkpoint.
void repair_envelope(std::string& file);
void repair_saved_coco(std::string& file);

std::string tfrecord_of(std::string_view payload);

/// Leaves one input in sixteen as it is, for the code that deals with wrong checksums.
std::string mostly_repaired(std::string_view input, void (*repair)(std::string&));

}  // namespace feedline::fuzz
