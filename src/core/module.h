// Modules: the parts of feedline that need a heavy library. Each is a shared object beside
// libfeedline.so, built from src/modules/NAME/ (see cmake/Modules.cmake) and loaded on first use.
// A header in the core declares the interface, and the module implements it:
//
//   struct Zip {
//     static constexpr Module kModule{"zip", "reading ZIP archives", "libzip", "libzip-dev"};
//     virtual ~Zip() = default;
//     virtual int count_entries(Bytes file) const = 0;
//   };
//
//   load_module<Zip>().count_entries(file);  // In the core.
//   FEEDLINE_MODULE(Zip, LibZip);            // In the module, outside any unnamed namespace.
//
// A module may call the whole core, and throw its errors.
#pragma once

namespace feedline {

struct Module {
  const char* name;
  // These complete the message that says what to install.
  const char* purpose;
  const char* library;
  const char* debian_packages;
};

/// The module's one object. Throws, saying what to install, if it or its library is missing.
void* load_module_object(const Module& module);

/// The object is shared by all threads and never destroyed. A failed load is tried again.
template <class Interface>
Interface& load_module() {
  static auto* const object = static_cast<Interface*>(load_module_object(Interface::kModule));
  return *object;
}

}  // namespace feedline

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define FEEDLINE_MODULE(Interface, Class)       \
  extern "C" void* feedline_module_object() {   \
    static Interface* const object = new Class; \
    return object;                              \
  }                                             \
  static_assert(true)
// NOLINTEND(bugprone-macro-parentheses)
