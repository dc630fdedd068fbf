#pragma once

#include "feedline/host_device.h"

namespace feedline {

/// How one channel is normalized. Every kernel does exactly these three roundings, in this order
/// and never fused, so that all devices and all fusions agree.
struct ChannelNormalization {
  float mean = 0;
  float factor = 1;
  float shift = 0;
};

FEEDLINE_HD float normalize(float value, const ChannelNormalization& channel) {
  return (value - channel.mean) * channel.factor + channel.shift;
}

}  // namespace feedline
