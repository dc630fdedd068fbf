// The index files of wds2idx: "v1.2 COUNT", and then a line for each sample, with
// "EXTENSION OFFSET SIZE NAME" for each member. Version 1.1 has no names.
#include <algorithm>
#include <utility>

#include "core/fail.h"
#include "io/containers/sample_draft.h"
#include "io/containers/tar.h"

namespace feedline {
namespace {

struct ListedMember {
  std::string_view extension, name;
  Stretch data;
};

std::string_view words_between(std::string_view first, std::string_view last) {
  return {first.begin(), last.end()};
}

// Extensions and names may hold spaces, so the former end at two numbers, and the latter with the
// extension.
std::optional<ListedMember> take_member(std::string_view& line, bool has_name) {
  ListedMember member{take_word(line)};
  while (true) {
    std::string_view rest = line;
    const auto offset = parse_count(take_word(rest)), size = parse_count(take_word(rest));
    if (offset && size) {
      member.data = {*offset, *size};
      line = rest;
      break;
    }
    if (line.empty()) return std::nullopt;
    member.extension = words_between(member.extension, take_word(line));
  }
  if (!has_name) return member;
  member.name = take_word(line);
  while (!member.name.ends_with(member.extension)) {
    if (line.empty()) return std::nullopt;
    member.name = words_between(member.name, take_word(line));
  }
  return member;
}

void check_nothing_follows(const ContainerFiles& files, int file, const IndexText& index,
                           int64_t end) {
  ByteStream stream =
      files.stream(file, ByteStream::Mark{end}.to_bookmark(), /*reads_little=*/true);
  for (auto entry = next_tar_entry(stream); entry && entry->damage.empty();
       entry = next_tar_entry(stream)) {
    if (split_member_name(entry->name)) {
      index.fail_mismatch(
          fmt::format(R"(it ends before "{}" at offset {})", entry->name, entry->data.offset));
    }
    stream.consume(entry->data.size);
  }
}

}  // namespace

RecordTable load_webdataset_index(const ContainerFiles& files, int file, const IndexText& index,
                                  const ComponentRules& rules) {
  const std::span<const IndexLine> lines = index.lines();
  if (lines.empty()) index.fail_mismatch("it is empty");
  std::string_view head = lines[0].text;
  const std::string_view version = take_word(head);
  const auto count = parse_count(take_word(head));
  if ((version != "v1.1" && version != "v1.2") || !count) {
    index.fail_line(lines[0], R"("v1.2" or "v1.1" and a count)");
  }
  if (*count != std::ssize(lines) - 1) {
    index.fail_mismatch(fmt::format("it lists {} of its {} samples", lines.size() - 1, *count));
  }

  RecordTable table(rules.extensions.size());
  std::vector<ListedMember> leaders;  // The first member of each line.
  SampleDraft draft(rules);
  std::string name;
  int64_t end = 0;
  for (const IndexLine& line : lines.subspan(1)) {
    bool is_sample = false;
    for (std::string_view text = line.text; !text.empty();) {
      const bool is_leader = text.size() == line.text.size();
      const std::optional<ListedMember> member = take_member(text, version == "v1.2");
      if (!member || member->data.offset == 0 || member->data.offset % kTarBlock != 0) {
        index.fail_line(line, "an extension, a member's offset, its size and its name");
      }
      index.check_within(member->data, files.size(file));
      end = std::max(end, member->data.end());
      if (is_leader) leaders.push_back(*member);
      const auto parts = member->name.empty() ? MemberName{} : split_member_name(member->name);
      if (!parts) continue;
      if (!std::exchange(is_sample, true)) draft.start(parts->key);
      draft.offer(member->extension, member->data);
    }
    if (!is_sample) continue;
    if (draft.is_complete() || rules.missing == ComponentRules::Missing::empty) {
      draft.write_name(name);
      table.add(draft.components(), name);
    } else if (rules.missing == ComponentRules::Missing::error) {
      fail_data("{}", draft.describe_lack());
    }
  }

  index.spot_check(leaders.size(), [&](size_t i) -> std::optional<int64_t> {
    const auto& [extension, member, data] = leaders[i];
    const std::string header = files.read(file, {data.offset - kTarBlock, kTarBlock});
    return is_tar_header_of(header, member, data.size) ? std::nullopt : std::optional(data.offset);
  });
  check_nothing_follows(files, file, index, end);
  return table;
}

}  // namespace feedline
