#include "io/containers/lmdb.h"

#include <bit>
#include <unordered_set>

#include "core/fail.h"
#include "io/containers/bytes.h"

namespace feedline {
namespace {

// The layout of data version 1, on a 64-bit machine.
constexpr size_t kPageHeader = 16, kPageFlagsAt = 10, kPointersEndAt = 12, kNodeHeader = 8;
constexpr uint16_t kBranchPage = 1, kLeafPage = 2, kOverflowNode = 1, kSortedDuplicates = 4;
constexpr uint32_t kLmdbMagic = 0xbeefc0de;
constexpr int kDeepestTree = 32;

struct Tree {
  uint32_t page_size;  // In the first tree only.
  uint16_t flags, depth;
  uint64_t branch_pages, leaf_pages, overflow_pages, entries, root;
};

struct Meta {
  uint32_t magic, version;
  uint64_t address, map_size;
  Tree free_pages, main;
  uint64_t last_page, transaction;
};

Meta read_meta(const ContainerFiles& files, int file, int64_t offset) {
  const Stretch place{offset + static_cast<int64_t>(kPageHeader), sizeof(Meta)};
  if (place.end() > files.size(file)) {
    fail_data("expected an LMDB header at offset {}, got the end of the file", offset);
  }
  const auto meta = load<Meta>(files.read(file, place));
  const uint32_t page_size = meta.free_pages.page_size;
  if (meta.magic != kLmdbMagic || meta.version != 1 || !std::has_single_bit(page_size) ||
      page_size < 256 || page_size > 1 << 16) {
    fail_data("expected the header of a 64-bit LMDB 0.9 at offset {}, got other bytes", offset);
  }
  return meta;
}

class TreeWalk {
 public:
  TreeWalk(const ContainerFiles& files, int file, int64_t page_size)
      : files_(files), file_(file), page_size_(page_size) {}

  // `parent` is the offset of what refers to the page.
  void visit(uint64_t number, int64_t parent, int depth) {
    if (!is_in_file(number) || depth > kDeepestTree || !visited_.insert(number).second) {
      return damaged(parent, fmt::format("a reference to page {}, which is {}", number,
                                         is_in_file(number) ? "in use elsewhere"
                                                            : "past the end of the file"));
    }
    const int64_t offset = static_cast<int64_t>(number) * page_size_;
    const std::string page = files_.read(file_, {offset, page_size_});
    const auto kind = load<uint16_t>(page, kPageFlagsAt) & 0x6f;
    const size_t pointers_end = load<uint16_t>(page, kPointersEndAt);
    if (load<uint64_t>(page) != number || (kind != kBranchPage && kind != kLeafPage) ||
        pointers_end <= kPageHeader || pointers_end > page.size()) {
      return damaged(offset, "a damaged page");
    }
    for (size_t pointer = kPageHeader; pointer + 2 <= pointers_end; pointer += 2) {
      const size_t at = load<uint16_t>(page, pointer);
      if (at < pointers_end || at + kNodeHeader > page.size()) {
        return damaged(offset, "a damaged page");
      }
      const std::string_view node = std::string_view(page).substr(at);
      const int64_t node_offset = offset + static_cast<int64_t>(at);
      if (kind == kBranchPage) {
        visit(load<uint64_t>(node) & 0xffff'ffff'ffff, node_offset, depth + 1);
      } else {
        add_value(node, node_offset);
      }
    }
  }

  RecordTable table;

 private:
  bool is_in_file(uint64_t page) const {
    return page < static_cast<uint64_t>(files_.size(file_) / page_size_);
  }

  void damaged(int64_t offset, std::string_view found) {
    table.add_damage(offset,
                     fmt::format("expected LMDB entries at offset {}, got {}", offset, found));
  }

  // `node` reaches to the end of its page.
  void add_value(std::string_view node, int64_t offset) {
    const auto size = load<uint32_t>(node);
    const auto flags = load<uint16_t>(node, 4), key_size = load<uint16_t>(node, 6);
    const size_t key_end = kNodeHeader + key_size;
    if (flags > kOverflowNode) return damaged(offset, "a named database, or damage");
    if (key_end + (flags == kOverflowNode ? 8 : size) > node.size()) {
      return damaged(offset, "one that is larger than its page");
    }
    Stretch value{offset + static_cast<int64_t>(key_end), size};
    if (flags == kOverflowNode) {
      const auto page = load<uint64_t>(node, key_end);
      value.offset = is_in_file(page) ? static_cast<int64_t>(page * page_size_ + kPageHeader) : -1;
      if (!value.exists() || value.end() > files_.size(file_)) {
        return damaged(offset, "one whose value lies past the end of the file");
      }
    }
    table.add(value, node.substr(kNodeHeader, key_size));
  }

  const ContainerFiles& files_;
  int file_;
  int64_t page_size_;
  std::unordered_set<uint64_t> visited_;
};

}  // namespace

RecordTable scan_lmdb(const ContainerFiles& files, int file) {
  // Transactions take turns at the two headers.
  const Meta first = read_meta(files, file, 0);
  const int64_t page_size = first.free_pages.page_size;
  const Meta second = read_meta(files, file, page_size);
  const bool is_second = second.transaction > first.transaction;
  const Tree& tree = (is_second ? second : first).main;
  if ((tree.flags & kSortedDuplicates) != 0) {
    fail_data("expected an LMDB with one value for each key, got one with duplicates");
  }
  TreeWalk walk(files, file, page_size);
  const int64_t header = is_second ? page_size : 0;
  if (tree.root != UINT64_MAX) walk.visit(tree.root, header, 0);
  if (walk.table.damaged_count() == 0 && static_cast<uint64_t>(walk.table.size()) != tree.entries) {
    walk.table.add_damage(
        header, fmt::format("expected the {} entries that the header at offset {} claims, got {}",
                            tree.entries, header, walk.table.size()));
  }
  return std::move(walk.table);
}

}  // namespace feedline
