// Python cannot choose where a stream is bookmarked, nor see how much a resumed one reads.
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <unistd.h>
#include <zlib.h>

#include <fstream>
#include <numeric>
#include <random>

#include "io/containers/webdataset.h"

namespace feedline {
namespace {

std::string tar_member(const std::string& name, const std::string& data) {
  std::string header(512, '\0');
  header.replace(0, name.size(), name).replace(124, 11, fmt::format("{:011o}", data.size()));
  header.replace(148, 9, "        0");
  header.replace(148, 6, fmt::format("{:06o}", std::accumulate(header.begin(), header.end(), 0)));
  return header + data + std::string(-data.size() % 512, '\0');
}

std::string gzip(std::string_view data, int level) {
  z_stream stream{};
  deflateInit2(&stream, level, Z_DEFLATED, 31, 8, Z_DEFAULT_STRATEGY);
  std::string compressed(deflateBound(&stream, data.size()), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(data.data()));
  stream.avail_in = data.size();
  stream.next_out = reinterpret_cast<Bytef*>(compressed.data());
  stream.avail_out = compressed.size();
  deflate(&stream, Z_FINISH);
  compressed.resize(stream.total_out);
  deflateEnd(&stream);
  return compressed;
}

class StreamTest : public testing::Test {
 protected:
  // Samples repeat parts of the one before, so that resuming needs the dictionary.
  void make_tar(int count, size_t most_bytes) {
    std::string data;
    for (int i = 0; i < count; ++i) {
      data.erase(0, data.size() - data.size() / 8);
      for (size_t n = random_() % most_bytes; n > 0; --n) data += static_cast<char>(random_() % 40);
      samples_.push_back({data, std::to_string(i)});
      tar_ += tar_member(fmt::format("{}.a", i), data) + tar_member("README", "-") +
              tar_member(fmt::format("{}.b", i), std::to_string(i));
    }
    tar_.append(1024, '\0');
  }

  void TearDown() override { unlink(path_.c_str()); }

  void save(const std::string& bytes) const { std::ofstream(path_, std::ios::binary) << bytes; }

  std::unique_ptr<Scanner> scan(bool is_gzip, std::string_view bookmark,
                                bool fetches_ahead = false) const {
    auto file = std::make_shared<const File>(folder_, path_.c_str());
    return scan_webdataset({std::move(file), fetches_ahead, is_gzip, bookmark}, rules_, true);
  }

  void expect_resumable(std::string bytes, bool is_gzip) {
    save(bytes);
    std::vector<std::string> bookmarks;
    ScannedRecord record;
    const auto whole = scan(is_gzip, "", true);
    for (const auto& sample : samples_) {
      bookmarks.push_back(whole->bookmark());
      ASSERT_TRUE(whole->next(record));
      ASSERT_TRUE(record.contents == sample);
    }
    bookmarks.push_back(whole->bookmark());
    EXPECT_FALSE(whole->next(record));

    for (size_t start = 0; start < bookmarks.size(); start += 5) {
      // The second half must not need the file's beginning.
      if (start == samples_.size() / 2)
        save(bytes.replace(0, bytes.size() / 8, bytes.size() / 8, 'x'));
      const auto resumed = scan(is_gzip, bookmarks[start], start % 2 == 0);
      const size_t end = start % 20 == 0 ? samples_.size() : start + 2;
      for (size_t i = start; i < end; ++i) {
        EXPECT_TRUE(resumed->bookmark() == bookmarks[i]) << start << " " << i;
        ASSERT_TRUE(resumed->next(record));
        ASSERT_TRUE(record.contents == samples_[i]) << start << " " << i;
      }
      EXPECT_EQ(resumed->next(record), end < samples_.size());
    }
  }

  std::mt19937 random_{1};
  std::string path_ = fmt::format("{}/feedline_stream_{}", testing::TempDir(), getpid());
  Folder folder_{""};
  ComponentRules rules_{.extensions = {{"a"}, {"b"}}};
  std::vector<std::vector<std::string>> samples_;
  std::string tar_;
};

TEST_F(StreamTest, APlainTarResumesAnywhere) {
  make_tar(60, 150'000);
  expect_resumable(tar_, false);
}

TEST_F(StreamTest, AGzipTarResumesAnywhere) {
  make_tar(60, 150'000);
  expect_resumable(gzip(tar_, 1), true);
}

TEST_F(StreamTest, ManyGzipMembersResumeAnywhere) {
  make_tar(60, 150'000);
  std::string members;
  for (size_t at = 0, size = 0; at < tar_.size(); at += size) {
    size = random_() % 4 == 0 ? 0 : random_() % 300'000;
    members += gzip(std::string_view(tar_).substr(at, size), static_cast<int>(random_() % 2));
  }
  expect_resumable(members + std::string(700, '\0'), true);
}

TEST_F(StreamTest, DamageToGzipIsAlwaysReported) {
  make_tar(8, 1500);
  const std::string sound = gzip(tar_, 6);
  for (int round = 0; round < 600; ++round) {
    std::string bytes = sound;
    const size_t at = 10 + random_() % (bytes.size() - 10);
    if (round % 3 == 0) {
      bytes.resize(round < 30 ? bytes.size() - 1 - round / 3 : at);
    } else {
      bytes[at] = static_cast<char>(~bytes[at]);
    }
    save(bytes);
    const auto scanner = scan(true, "");
    std::vector<std::vector<std::string>> found;
    try {
      for (ScannedRecord record; scanner->next(record);) found.push_back(record.contents);
      EXPECT_TRUE(round % 3 != 0 && found == samples_) << round;
    } catch (const Error& error) {
      EXPECT_NE(std::string_view(error.what()).find("at offset"), std::string_view::npos);
    }
  }
}

TEST_F(StreamTest, AForeignBookmarkIsRefused) {
  make_tar(2, 100);
  save(gzip(tar_, 1));
  const std::string start = scan(true, "")->bookmark();
  for (const std::string& bookmark :
       {std::string("\2") + start, start + "x", start + std::string(40, 'x')}) {
    EXPECT_THROW(scan(true, bookmark), Error);
  }
}

}  // namespace
}  // namespace feedline
