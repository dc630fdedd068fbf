#include "modules/ffmpeg/av.h"

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <mutex>
#include <utility>

#include "io/text.h"

namespace feedline::ffmpeg {
namespace {

struct Listener {
  bool is_quiet = false;
  const void* speaker = nullptr;
  std::array<char, 160> message{};
};

thread_local Listener listener;

void on_message(void* speaker, int level, const char* format, va_list values) {
  constexpr int kLevelMask = 0xff;  // The other bits are a colour.
  if (!listener.is_quiet) {
    av_log_default_callback(speaker, level, format, values);
  } else if ((level & kLevelMask) <= AV_LOG_ERROR) {
    listener.speaker = speaker;
    std::ignore = std::vsnprintf(listener.message.data(), listener.message.size(), format, values);
  }
}

}  // namespace

Quiet::Quiet() : was_quiet_(std::exchange(listener.is_quiet, true)) {
  static std::once_flag installed;
  std::call_once(installed, av_log_set_callback, on_message);
  forget();
}

Quiet::~Quiet() { listener.is_quiet = was_quiet_; }

void Quiet::forget() {
  listener.speaker = nullptr;
  listener.message[0] = '\0';
}

bool Quiet::heard_from(const void* speaker) { return listener.speaker == speaker; }

std::string explain(int status) {
  auto message = listener.message;
  if (message[0] == '\0') av_strerror(status, message.data(), message.size());
  std::string text(stripped(message.data()));
  // It may quote the file.
  std::ranges::replace_if(text, [](char c) { return c < ' ' || c > '~'; }, '?');
  return text;
}

}  // namespace feedline::ffmpeg
