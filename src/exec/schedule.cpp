// Work is placed on a line of moments. At an odd moment all threads work on samples; at an even
// one, one thread works on whole batches. Within a moment nodes keep the program's order, so a
// consumer may share its producer's moment.
#include "exec/schedule.h"

#include <algorithm>
#include <climits>
#include <utility>

namespace feedline {
namespace {

int next_parallel(int moment) { return moment | 1; }
int next_serial(int moment) { return moment + moment % 2; }

bool works_on_batches(const ProgramNode& node) {
  return node.device == Device::gpu || node.schema->execution == Execution::whole_batch;
}

std::vector<std::vector<Placement>> place_values(const Program& program) {
  std::vector<std::vector<Placement>> placements;
  for (const ProgramNode& node : program.nodes) {
    Placement placement;
    if (node.device == Device::gpu) {
      placement = {node.schema->is_download ? Memory::pinned : Memory::gpu, true};
    }
    placements.emplace_back(node.op->output_count(), placement);
  }
  for (const ValueRef output : program.outputs) {
    placements[output.node][output.output].contiguous = true;
  }
  for (size_t index = program.nodes.size(); index-- > 0;) {
    const ProgramNode& node = program.nodes[index];
    if (node.plan_only) continue;
    const bool is_view = node.schema->execution == Execution::view;
    for (size_t i = 0; i < node.inputs.size(); ++i) {
      Placement& input = placements[node.inputs[i].node][node.inputs[i].output];
      const InputUse use = node.schema->use_of(i);
      const bool passes_through =
          node.schema->is_merge || (i == 0 && (is_view || node.schema->is_crossing));
      if (use == InputUse::upload || (use == InputUse::encoded && node.device == Device::gpu) ||
          (passes_through && placements[index][0].memory == Memory::pinned)) {
        input.memory = Memory::pinned;
      }
      input.contiguous |= use == InputUse::upload ||
                          (i == 0 && node.schema->contiguity == Contiguity::follows_input &&
                           is_view && placements[index][0].contiguous);
    }
  }
  return placements;
}

class Scheduler {
 public:
  explicit Scheduler(const Program& program)
      : program_(program), plan_at_(count()), work_at_(count()), unverified_(count()) {
    schedule_.placements = place_values(program);
  }

  Schedule finish() && {
    time_earliest();
    delay_sample_work();
    const int last = *std::ranges::max_element(work_at_);
    for (int moment = 0; moment <= last; ++moment) {
      if (moment % 2 == 0) {
        emit_serial(moment);
      } else {
        emit_parallel(moment);
      }
    }
    emit_wait();
    add_releases();
    return std::move(schedule_);
  }

 private:
  int count() const { return static_cast<int>(program_.nodes.size()); }

  // The whole batch must be planned before such a node can write into its block.
  bool needs_block(int index) const {
    const ProgramNode& node = program_.nodes[index];
    return node.device == Device::cpu && node.schema->execution == Execution::planned &&
           !node.plan_only &&
           std::ranges::any_of(schedule_.placements[index], &Placement::contiguous);
  }

  void time_earliest() {
    for (int index = 0; index < count(); ++index) {
      const ProgramNode& node = program_.nodes[index];
      int plan = 0, work = 0;
      ProgramNode::for_each_use(node, [&](ValueRef value, InputUse use) {
        plan = std::max(plan, (is_read_while_planning(use) ? work_at_ : plan_at_)[value.node]);
        work = std::max(work, (use == InputUse::shape ? plan_at_ : work_at_)[value.node]);
      });
      if (node.schema->has_survey) plan = next_serial(std::max(plan, work));
      if (node.schema->has_plan()) {
        plan = next_parallel(plan);
        work = std::max(work, needs_block(index) ? plan + 2 : plan);
      }
      work = works_on_batches(node) ? next_serial(work) : next_parallel(work);
      plan_at_[index] = node.schema->has_plan() ? plan : work;
      work_at_[index] = node.plan_only ? plan : work;
    }
  }

  // Runs each CPU node as late as its consumers allow, which joins them into one chain.
  void delay_sample_work() {
    std::vector<int> deadline(count(), INT_MAX);
    for (int index = count(); index-- > 0;) {
      const ProgramNode& node = program_.nodes[index];
      if (node.schema->has_plan() && !works_on_batches(node) && deadline[index] != INT_MAX) {
        work_at_[index] = next_parallel(deadline[index] - 1);
      }
      ProgramNode::for_each_use(node, [&](ValueRef value, InputUse use) {
        if (use == InputUse::shape || (node.plan_only && use == InputUse::data)) return;
        const int needed = node.schema->has_survey
                               ? plan_at_[index] - 1
                               : (is_read_while_planning(use) ? plan_at_ : work_at_)[index];
        deadline[value.node] = std::min(deadline[value.node], needed);
      });
    }
  }

  void emit_parallel(int moment) {
    Stage stage{Stage::samples};
    for (int index = 0; index < count(); ++index) {
      const ProgramNode& node = program_.nodes[index];
      const size_t before = stage.steps.size();
      const bool is_view = node.schema->execution == Execution::view;
      if (node.schema->has_plan() && plan_at_[index] == moment) {
        stage.steps.push_back({index, Step::plan});
        if (node.device == Device::gpu && !is_view && !node.plan_only) {
          stage.steps.push_back({index, Step::prepare});
        }
      }
      if (!node.plan_only && work_at_[index] == moment) {
        stage.steps.push_back({index, is_view ? Step::alias : Step::run});
      }
      if (stage.steps.size() == before) continue;
      if (node.schema->is_reading && work_at_[index] == moment)
        stage.reading_steps = stage.steps.size();
      stage.nodes.push_back(index);
      stage.name += (before > 0 ? ", " : "") + node.label;
    }
    if (!stage.steps.empty()) schedule_.stages.push_back(std::move(stage));
  }

  void emit_serial(int moment) {
    for (int index = 0; index < count(); ++index) {
      const ProgramNode& node = program_.nodes[index];
      if (node.schema->has_survey && plan_at_[index] == moment + 1) {
        schedule_.stages.push_back({Stage::survey, {index}, {}, "survey " + node.label});
      }
      if (needs_block(index) && work_at_[index] == moment + 1) {
        schedule_.stages.push_back({Stage::allocate, {index}, {}, "allocate " + node.label});
      }
      if (node.plan_only || work_at_[index] != moment) continue;
      if (node.schema->is_callback) emit_wait();
      schedule_.stages.push_back({Stage::launch, {index}, {}, node.label});
      if (node.schema->is_callback) {
        if (schedule_.ordered_end == 0) schedule_.ordered_begin = schedule_.stages.size() - 1;
        schedule_.ordered_end = schedule_.stages.size();
      }
      if (node.device != Device::gpu) continue;
      gpu_is_busy_ = true;
      unverified_[index] = node.schema->has_late_verdict;
      ProgramNode::for_each_use(node, [&](ValueRef value, InputUse use) {
        if (use != InputUse::shape && unverified_[value.node]) unverified_[index] = true;
      });
      if (node.schema->is_download) emit_wait();
    }
  }

  void emit_wait() {
    if (!std::exchange(gpu_is_busy_, false)) return;
    schedule_.stages.push_back({Stage::wait, {}, {}, "wait for the GPU"});
    Stage verify{Stage::verify, {}, {}, "verify"}, recover{Stage::samples, {}, {}, "recover"};
    Stage redo{Stage::redo, {}, {}, "redo"};
    for (int index = 0; index < count(); ++index) {
      if (!unverified_[index]) continue;
      unverified_[index] = false;
      redo.nodes.push_back(index);
      if (!program_.nodes[index].schema->has_late_verdict) continue;
      verify.nodes.push_back(index);
      recover.steps.push_back({index, Step::recover});
    }
    if (redo.nodes.empty()) return;
    schedule_.stages.insert(schedule_.stages.end(), {verify, recover, redo});
  }

  // A sample is released early only if chained steps alone read it.
  void add_releases() {
    std::map<ValueRef, Step*> last_reader;
    for (Stage& stage : schedule_.stages) {
      for (Step& step : stage.steps) {
        if (step.action != Step::run && step.action != Step::alias) continue;
        for (const ValueRef input : program_.nodes[step.node].inputs) last_reader[input] = &step;
      }
    }
    for (const ValueRef output : program_.outputs) last_reader.erase(output);
    for (const ProgramNode& node : program_.nodes) {
      ProgramNode::for_each_use(node, [&](ValueRef value, InputUse use) {
        const bool read_elsewhere = use == InputUse::parameter || use == InputUse::shape ||
                                    node.schema->has_survey ||
                                    (works_on_batches(node) && !node.plan_only);
        if (read_elsewhere) last_reader.erase(value);
      });
    }
    for (const auto& [value, step] : last_reader) step->releases.push_back(value);
  }

  const Program& program_;
  Schedule schedule_;
  std::vector<int> plan_at_;  // When a node's shapes are known.
  std::vector<int> work_at_;  // When its data is made, or queued on the GPU.
  std::vector<bool> unverified_;
  bool gpu_is_busy_ = false;
};

}  // namespace

Schedule make_schedule(const Program& program) { return Scheduler(program).finish(); }

}  // namespace feedline
