#include "modules/remote/s3_xml.h"

#include <charconv>
#include <optional>

#include "core/fail.h"
#include "io/text.h"

namespace feedline::remote {
namespace {

// Takes `xml` up to the end of the next element of this name, and returns what is in that.
std::optional<std::string_view> take_element(std::string_view& xml, std::string_view name) {
  const size_t open = xml.find(fmt::format("<{}>", name));
  if (open == std::string_view::npos) return std::nullopt;
  xml.remove_prefix(open + name.size() + 2);
  const std::string_view inside = xml.substr(0, xml.find(fmt::format("</{}>", name)));
  xml.remove_prefix(inside.size());
  return inside;
}

std::string entity_text(std::string_view entity) {
  constexpr std::pair<std::string_view, const char*> kNamed[] = {
      {"amp", "&"}, {"lt", "<"}, {"gt", ">"}, {"quot", "\""}, {"apos", "'"}};
  for (const auto& [name, text] : kNamed) {
    if (entity == name) return text;
  }
  if (!entity.starts_with('#')) fail_data("expected an XML entity, got {}", excerpt(entity));
  const bool is_hex = entity.starts_with("#x");
  uint32_t code = 0;
  std::from_chars(entity.data() + (is_hex ? 2 : 1), entity.data() + entity.size(), code,
                  is_hex ? 16 : 10);
  const uint32_t utf32[] = {0xfeff, code};
  return to_utf8({reinterpret_cast<const char*>(utf32), sizeof utf32});
}

// As in a form, a plus is a space.
std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (size_t at = 0; at < text.size(); ++at) {
    const char* const digits = text.data() + at + 1;
    uint8_t byte = 0;
    if (text[at] == '%' && at + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      at += 2;
    } else {
      decoded += text[at] == '+' ? ' ' : text[at];
    }
  }
  return decoded;
}

}  // namespace

std::string element_text(std::string_view xml, std::string_view name) {
  std::string_view rest = take_element(xml, name).value_or("");
  std::string text;
  while (true) {
    const size_t start = rest.find('&'), end = rest.find(';', start);
    if (end == std::string_view::npos) return text.append(rest);
    text.append(rest, 0, start).append(entity_text(rest.substr(start + 1, end - start - 1)));
    rest.remove_prefix(end + 1);
  }
}

std::string add_listing_page(std::string_view xml, std::string_view prefix, Listing& listing) {
  if (!stripped(xml).ends_with("</ListBucketResult>")) {
    fail_data("expected an S3 listing, got {}", excerpt(xml));
  }
  const bool is_encoded = element_text(xml, "EncodingType") == "url";
  const auto add = [&](const char* entry, const char* field, std::vector<std::string>& names) {
    std::string_view rest = xml;
    while (const std::optional<std::string_view> inside = take_element(rest, entry)) {
      std::string key = element_text(*inside, field);
      if (is_encoded) key = percent_decoded(key);
      if (!key.starts_with(prefix)) {
        fail_data("expected a listing of keys that start with {}, got {}", excerpt(prefix),
                  excerpt(key));
      }
      key.erase(0, prefix.size());
      const bool is_folder = key.ends_with('/');
      if (is_folder) key.pop_back();
      (is_folder ? listing.folders : names).push_back(std::move(key));
    }
  };
  add("Contents", "Key", listing.files);
  add("CommonPrefixes", "Prefix", listing.folders);
  if (element_text(xml, "IsTruncated") != "true") return {};
  std::string token = element_text(xml, "NextContinuationToken");
  if (token.empty()) fail_data("expected a token for the listing's next page, got none");
  return token;
}

}  // namespace feedline::remote
