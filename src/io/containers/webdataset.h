// WebDataset: a sample is a run of tar members whose names agree up to the first dot.
#pragma once

#include <memory>

#include "io/containers/container_files.h"
#include "io/containers/record_table.h"

namespace feedline {

/// Which members become a sample's components.
struct ComponentRules {
  enum class Missing { empty, skip, error };

  std::vector<std::vector<std::string>> extensions;  ///< The choices for each component.
  bool case_sensitive = true;
  Missing missing = Missing::empty;
};

/// A component's name in the tar, from its record's name. Empty if the index file had none.
std::string member_name(std::string_view record_name, size_t component);

/// `rules` must outlive the scanner.
std::unique_ptr<Scanner> scan_webdataset(ByteStream stream, const ComponentRules& rules,
                                         bool keeps_contents);

/// From an index file that DALI's wds2idx wrote.
RecordTable load_webdataset_index(const ContainerFiles& files, int file, const IndexText& index,
                                  const ComponentRules& rules);

}  // namespace feedline
