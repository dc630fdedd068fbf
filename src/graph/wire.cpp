#include "graph/wire.h"

namespace feedline {

uint64_t hash_bytes(std::string_view bytes, uint64_t hash) {
  for (const char byte : bytes) hash = (hash ^ static_cast<uint8_t>(byte)) * 0x100000001b3;
  return hash;
}

WireWriter Envelope::begin() const {
  WireWriter out;
  out.bytes() = magic;
  out.put(version);
  return out;
}

// A flipped bit would otherwise load as something else that is valid.
std::string Envelope::seal(WireWriter&& out) {
  out.put(hash_bytes(out.bytes()));
  return std::move(out.bytes());
}

WireReader Envelope::open(std::string_view bytes) const {
  if (!bytes.starts_with(magic)) {
    fail_data("expected a {} made by feedline, got {} bytes of something else", what, bytes.size());
  }
  WireReader head(bytes.substr(magic.size()), what);
  const auto found = head.get<uint32_t>();
  if (found != version) {
    fail_data("expected a {} of version {}, got version {}; upgrade feedline", what, version,
              found);
  }
  head.get<uint64_t>();  // There must be room for the checksum.
  const std::string_view sealed = bytes.substr(0, bytes.size() - sizeof(uint64_t));
  if (WireReader(bytes.substr(sealed.size()), what).get<uint64_t>() != hash_bytes(sealed))
    head.fail_damaged();
  return {sealed.substr(magic.size() + sizeof found), what};
}

}  // namespace feedline
