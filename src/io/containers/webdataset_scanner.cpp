#include <utility>

#include "core/fail.h"
#include "core/limits.h"
#include "io/containers/sample_draft.h"
#include "io/containers/tar.h"

namespace feedline {
namespace {

class WebdatasetScanner final : public Scanner {
 public:
  WebdatasetScanner(ByteStream stream, const ComponentRules& rules, bool keeps_contents)
      : stream_(std::move(stream)),
        rules_(rules),
        keeps_contents_(keeps_contents),
        draft_(rules),
        entry_start_(stream_.mark()),
        follows_damage_(stream_.initial_flag()) {}

  bool next(ScannedRecord& record) override {
    using Missing = ComponentRules::Missing;
    if (!std::exchange(has_started_, true)) {
      advance();
      if (stream_.position() == 0 && !std::exchange(follows_damage_, true)) {
        record.set_damaged(0, "expected a tar header at offset 0, got the end of the file");
        return true;
      }
    }
    while (entry_) {
      if (!entry_->damage.empty()) {
        record.set_damaged(entry_->data.offset, std::move(entry_->damage));
        follows_damage_ = true;
        advance();
        return true;
      }
      gather(record);
      // Like tar, this does without the end marker, unless more suggests that the file was cut.
      if (!entry_ && !watch_.is_closed && !draft_.is_complete()) {
        follows_damage_ = true;
        record.set_damaged(sample_offset_, draft_.describe_lack() + " before the end of the file");
        return true;
      }
      // What a sample beside damage lacks may have been lost, so it counts as part of the damage.
      const bool is_suspect =
          std::exchange(follows_damage_, false) || (entry_ && !entry_->damage.empty());
      if (draft_.is_complete() || (!is_suspect && rules_.missing == Missing::empty)) {
        record.components = draft_.components();
        record.damage.clear();
        draft_.write_name(record.name);
        return true;
      }
      if (!is_suspect && rules_.missing == Missing::error) {
        if (!keeps_contents_) fail_data("{}", draft_.describe_lack());
        record.set_damaged(sample_offset_, draft_.describe_lack());
        return true;
      }
    }
    return false;
  }

  std::string bookmark() const override { return entry_start_.to_bookmark(follows_damage_); }

  std::string doubt() const override {
    if (watch_.is_closed || follows_damage_) return link_doubt_;
    return fmt::format(
        "expected an end marker at offset {}, got the end of the file: it was cut short between "
        "samples, or its writer did not close it",
        stream_.position());
  }

 private:
  void note_link(const TarEntry& link) {
    const auto name = split_member_name(link.name);
    if (!link_doubt_.empty() || !name || !draft_.wants(name->extension)) return;
    link_doubt_ = fmt::format(
        R"(expected data for "{}" at offset {}, got a link, and links are left out; pack with )"
        "`tar --dereference --hard-dereference`",
        link.name, link.data.offset);
  }

  // To the next damage, or member of a sample.
  void advance() {
    do {
      entry_start_ = stream_.mark();
      entry_ = next_tar_entry(stream_, &watch_);
      if (!entry_ || !entry_->damage.empty() || split_member_name(entry_->name)) return;
    } while (consume(nullptr));
  }

  // A member that is cut short, or too large to keep, turns into damage.
  bool consume(std::string* contents) {
    const bool is_refused =
        contents != nullptr && entry_->data.size > limit_of(Limit::record_bytes);
    if (stream_.consume(entry_->data.size, is_refused ? nullptr : contents)) {
      if (is_refused) {
        entry_->damage =
            fmt::format(R"(in "{}": {})", entry_->name, describe_large_record(entry_->data.size));
      }
      return !is_refused;
    }
    entry_->damage =
        fmt::format(R"(expected {} bytes of "{}" at offset {}, got the end of the file after {})",
                    entry_->data.size, entry_->name, entry_->data.offset,
                    stream_.position() - entry_->data.offset);
    return false;
  }

  void gather(ScannedRecord& record) {
    draft_.start(split_member_name(entry_->name)->key);
    sample_offset_ = entry_->data.offset;
    if (keeps_contents_) record.contents.assign(rules_.extensions.size(), {});
    for (; entry_ && entry_->damage.empty(); advance()) {
      const MemberName name = *split_member_name(entry_->name);
      if (name.key != draft_.key()) return;
      const std::optional<size_t> component = draft_.offer(name.extension, entry_->data);
      const bool is_kept = component && keeps_contents_;
      if (!consume(is_kept ? &record.contents[*component] : nullptr)) return draft_.start("");
      for (size_t i = is_kept ? *component + 1 : SIZE_MAX; i < record.contents.size(); ++i) {
        if (draft_.components()[i].offset == entry_->data.offset) {
          record.contents[i] = record.contents[*component];
        }
      }
    }
  }

  ByteStream stream_;
  const ComponentRules& rules_;
  bool keeps_contents_;
  SampleDraft draft_;
  int64_t sample_offset_ = 0;
  bool has_started_ = false;
  std::optional<TarEntry> entry_;  // Read ahead, since only it tells that a sample has ended.
  ByteStream::Mark entry_start_;
  bool follows_damage_;
  TarWatch watch_{.on_link = [this](const TarEntry& link) { note_link(link); }};
  std::string link_doubt_;
};

}  // namespace

std::unique_ptr<Scanner> scan_webdataset(ByteStream stream, const ComponentRules& rules,
                                         bool keeps_contents) {
  return std::make_unique<WebdatasetScanner>(std::move(stream), rules, keeps_contents);
}

}  // namespace feedline
