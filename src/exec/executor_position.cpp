// The executor's position: moving it, storing it, and dropping the work that is ahead of it.
#include <algorithm>

#include "core/cancellation.h"
#include "core/fail.h"
#include "exec/executor.h"

namespace feedline {

bool Executor::try_cancel(Lock& lock, Clock::time_point deadline) {
  changed_.wait(lock, [this] { return !is_cancelling_; });
  is_cancelling_ = true;
  for (const auto& iteration : in_flight_) iteration->frame.stop();
  is_halted_ = !changed_.wait_until(lock, deadline, [&] {
    return std::ranges::all_of(in_flight_, [](auto& it) { return it->is_done || !it->is_started; });
  });
  is_cancelling_ = false;
  changed_.notify_all();
  if (is_halted_) return false;
  for (; !in_flight_.empty(); in_flight_.pop_back()) {
    for (const Input& input : inputs_) {
      put_back(input, std::move(in_flight_.back()->frame.nodes[input.node].provided));
    }
    if (!in_flight_.back()->is_started) in_flight_.back()->frame.clear();
    recycle(std::move(in_flight_.back()));
  }
  next_ = handed_out_;
  return true;
}

void Executor::cancel(Lock& lock) {
  while (!try_cancel(lock, Clock::now() + kCancellationInterval)) {
    lock.unlock();
    throw_if_cancelled();
    lock.lock();
  }
}

void Executor::cancel() {
  Lock held = lock();
  cancel(held);
}

void Executor::share_order(Share share) {
  Lock held = lock();
  if (blueprint_.timeline.share() == share) return;
  if (!inputs_.empty()) {
    fail_argument(
        "expected only readers in an order that ranks share, got an external source; let the "
        "source give each rank its own samples");
  }
  if (!blueprint_.timeline.share() && handed_out_ != Cursor{}) {
    fail_argument("expected a pipeline that has not run yet, to share its order between ranks");
  }
  cancel(held);
  blueprint_.timeline.share_order(share, blueprint_.program);
}

void Executor::use_epochs(LastBatch last_batch) {
  Lock held = lock();
  if (blueprint_.timeline.epochs() == last_batch) return;
  cancel(held);
  blueprint_.timeline.use_epochs(last_batch);
  if (handed_out_.offset > 0) next_ = handed_out_ = {handed_out_.epoch + 1, 0};
}

std::optional<int64_t> Executor::epoch_steps(LastBatch last_batch) const {
  const std::optional<int64_t> steps = blueprint_.timeline.epoch_steps(last_batch);
  return inputs_.empty() || steps == 0 ? steps : std::nullopt;
}

Cursor Executor::cursor() const {
  const Lock held = lock();
  return handed_out_;
}

int Executor::last_size() const {
  const Lock held = lock();
  return last_size_;
}

void Executor::seek(const Cursor& cursor) {
  Lock held = lock();
  if (cursor == handed_out_) return;
  blueprint_.timeline.check(cursor, blueprint_.timeline.epochs());
  cancel(held);
  next_ = handed_out_ = cursor;
}

Checkpoint Executor::checkpoint() const {
  std::call_once(readers_signed_,
                 [this] { reader_signatures_ = sign_readers(blueprint_.program); });
  const Lock held = lock();
  return {*blueprint_.options.seed,
          blueprint_.timeline.epochs(),
          handed_out_,
          blueprint_.options.batch_size,
          blueprint_.signature,
          reader_signatures_,
          failures_.successes(),
          blueprint_.timeline.share().has_value()};
}

void Executor::restore(const Checkpoint& stored) {
  Checkpoint own = checkpoint();
  if (blueprint_.timeline.suits_any_batch_size()) own.batch_size = stored.batch_size;
  stored.check_fits(own);
  Lock held = lock();
  blueprint_.timeline.check(stored.cursor, stored.epochs);
  cancel(held);
  blueprint_.options.seed = stored.seed;
  blueprint_.program.set_seed(stored.seed);
  blueprint_.timeline.take_keys(blueprint_.program);
  blueprint_.timeline.use_epochs(stored.epochs);
  failures_.resume(stored.successes);
  next_ = handed_out_ = blueprint_.timeline.resumed(stored.cursor);
}

}  // namespace feedline
