#include "bindings/row_groups.h"

#include <nanobind/stl/vector.h>

#include <algorithm>

#include "bindings/import_array.h"
#include "core/fail.h"

namespace feedline::python {
namespace {

constexpr size_t kKeptBytes = size_t{128} << 20;
constexpr size_t kMostKept = 256;

// Runs `call` under the GIL, and turns what Python raises into our errors.
template <class Call>
auto in_python(const Call& call) {
  const nb::gil_scoped_acquire gil;
  run_releases();
  try {
    return call();
  } catch (const nb::python_error& error) {
    if (!error.matches(PyExc_Exception)) throw;  // Ctrl-C, while the pipeline is built.
    const std::string text = encode_text(nb::str(error.value()));
    const nb::object errors = nb::module_::import_("feedline.errors");
    if (error.matches(PyExc_MemoryError)) fail(ErrorKind::out_of_memory, "{}", text);
    if (error.matches(PyExc_ImportError)) {
      fail_argument("expected the package pyarrow ({}); run `pip install pyarrow`", text);
    }
    if (error.matches(errors.attr("ArgumentError"))) fail_argument("{}", text);
    if (error.matches(errors.attr("DataError"))) fail_data("{}", text);
    fail(ErrorKind::internal, "{}", error.what());
  }
}

nb::list to_texts(const std::vector<std::string>& texts) {
  nb::list list;
  for (const std::string& text : texts) list.append(decode_text(text));
  return list;
}

nb::handle handle_of(const std::shared_ptr<void>& held) {
  return static_cast<PyObject*>(held.get());
}

}  // namespace

Tensor Cells::at(int64_t row) const {
  const int64_t rank = shapes.shape[1];
  Tensor cell{
      {values.dtype, Shape(std::span(shapes.as<const int64_t>() + row * rank, rank)), layout}};
  const int64_t start = starts.as<const int64_t>()[row];
  if (start < 0 || cell.shape.volume() > values.shape[0] - start) {
    fail_data("expected a cell within its column's {} elements, got {} of them at {}",
              values.shape[0], cell.shape.volume(), start);
  }
  cell.data = values.data + start * size_of(values.dtype);
  return cell;
}

RowGroups::RowGroups(const std::vector<std::string>& paths, const std::vector<std::string>& columns,
                     size_t least_kept)
    : least_kept_(least_kept) {
  in_python([&] {
    const nb::object tables = nb::module_::import_("feedline._arrow.tables")
                                  .attr("Tables")(to_texts(paths), to_texts(columns));
    for (const nb::handle group : tables.attr("groups")) {
      groups_.push_back(
          {encode_text(group[0]), nb::cast<int64_t>(group[1]), nb::cast<int64_t>(group[2])});
    }
    fingerprint_ = nb::cast<uint64_t>(tables.attr("fingerprint"));
    tables_ = keep_alive(tables);
  });
}

RowGroups::Columns RowGroups::read(size_t group) const {
  std::unique_lock lock(mutex_);
  if (const auto found = std::ranges::find(kept_, group, &Kept::group); found != kept_.end()) {
    kept_.splice(kept_.begin(), kept_, found);
    const std::shared_future<Columns> columns = found->columns;
    lock.unlock();
    return columns.get();
  }
  // A failure is kept too, or each row of a damaged group would read it again.
  std::packaged_task<Columns()> task([&] { return load(group); });
  const std::shared_future<Columns> columns = task.get_future();
  kept_.push_front({group, columns});
  if (kept_.size() > kMostKept) kept_.pop_back();
  lock.unlock();
  task();
  // The machine may recover.
  const auto forget = [&] {
    lock.lock();
    kept_.remove_if([&](const Kept& kept) { return kept.group == group; });
  };
  try {
    return columns.get();
  } catch (const std::bad_alloc&) {
    forget();
    throw;
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::out_of_memory) forget();
    throw;
  }
}

RowGroups::Columns RowGroups::load(size_t group) const {
  const auto columns = std::make_shared<std::vector<Cells>>();
  size_t bytes = 0;
  in_python([&] {
    for (const nb::handle cells : handle_of(tables_).attr("read")(group)) {
      const auto array = [&](const char* name) {
        Tensor tensor = import_array(cells.attr(name), {}).view.tensor;
        bytes += tensor.bytes();
        return tensor;
      };
      columns->push_back({array("values"), array("starts"), array("shapes"), array("kinds"),
                          encode_text(cells.attr("layout"))});
    }
  });
  note_loaded(group, bytes);
  return columns;
}

void RowGroups::note_loaded(size_t group, size_t bytes) const {
  const std::lock_guard lock(mutex_);
  size_t total = 0;
  for (Kept& kept : kept_) {
    if (kept.group == group) kept.bytes = bytes;
    total += kept.bytes;
  }
  for (; total > kKeptBytes && kept_.size() > least_kept_; kept_.pop_back()) {
    total -= kept_.back().bytes;
  }
}

std::vector<int64_t> RowGroups::read_labels() const {
  return in_python(
      [&] { return nb::cast<std::vector<int64_t>>(handle_of(tables_).attr("labels")()); });
}

}  // namespace feedline::python
