#include "graph/registry.h"

#include <map>
#include <mutex>
#include <utility>

#include "core/fail.h"
#include "core/suggest.h"
#include "feedline/operator.h"

namespace feedline {
namespace {

struct Registry {
  std::mutex mutex;
  std::map<std::string, Schema, std::less<>> schemas;
  std::vector<std::string> refused;
};

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

// Arguments are collected on first use: while a library loads, its constants may not exist yet.
const Schema& described(Schema& schema) {
  if (schema.arguments.empty()) {
    const auto prototype = schema.create();
    for (const Argument* argument : prototype->arguments()) {
      schema.arguments.push_back(argument->info());
    }
  }
  return schema;
}

}  // namespace

bool register_operator(const Schema& schema, std::unique_ptr<Operator> (*create)()) {
  const std::lock_guard lock(registry().mutex);
  const auto [entry, is_new] = registry().schemas.emplace(schema.name, schema);
  if (is_new) {
    entry->second.create = create;
  } else {
    // Throwing here would end the process, since registration runs while a library loads.
    registry().refused.push_back(schema.name);
  }
  return true;
}

std::vector<std::string> take_refused_registrations() {
  const std::lock_guard lock(registry().mutex);
  return std::exchange(registry().refused, {});
}

const Schema& find_schema(std::string_view name) {
  const std::lock_guard lock(registry().mutex);
  const auto found = registry().schemas.find(name);
  if (found != registry().schemas.end()) return described(found->second);
  std::vector<std::string_view> known;
  for (const auto& entry : registry().schemas) known.push_back(entry.first);
  fail_argument("there is no operator `{}`{}", name, suggest(name, known));
}

std::vector<const Schema*> all_schemas() {
  const std::lock_guard lock(registry().mutex);
  std::vector<const Schema*> schemas;
  for (auto& entry : registry().schemas) schemas.push_back(&described(entry.second));
  return schemas;
}

}  // namespace feedline
