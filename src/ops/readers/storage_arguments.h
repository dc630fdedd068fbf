#pragma once

#include <string>

#include "feedline/operator.h"
#include "io/storage.h"

namespace feedline {

/// How to reach remote paths. A member of each operator that opens files.
class StorageArguments {
 public:
  explicit StorageArguments(Operator* owner);

  /// For `Folder` and `read_whole`. Throws if the arguments conflict.
  StorageOptions options() const;

 private:
  Arg<std::string> endpoint_, region_, access_key_, secret_key_, session_token_, profile_;
  Arg<bool> anonymous_;
  Arg<std::string> ca_bundle_;
  Arg<double> timeout_;
  Arg<int> retries_;
};

}  // namespace feedline
