// The little XML that S3 answers with: nested elements, whose attributes do not matter.
#pragma once

#include <string>
#include <string_view>

#include "io/file.h"

namespace feedline::remote {

/// The text of the first element of this name; empty if there is none.
std::string element_text(std::string_view xml, std::string_view name);

/// Adds a page of ListObjectsV2, with `prefix` taken off the names. Returns the next page's token,
/// which is empty after the last page.
std::string add_listing_page(std::string_view xml, std::string_view prefix, Listing& listing);

}  // namespace feedline::remote
