// Fills the tables that the GPU's tiles read.
#pragma once

#include "kernels/resample/tile_plan.h"
#include "kernels/resample/weights.h"

namespace feedline::resample {

FEEDLINE_HD void fill_table_column(const ResampleAxis& axis, const AxisTable& table, int index,
                                   int32_t* tables) {
  const Taps taps(axis, index);
  const int last_start = table.touched.end - table.taps;
  const int first = taps.inputs().begin < last_start ? taps.inputs().begin : last_start;
  int32_t* entry = tables + table.offset + index;
  *entry = first;
  for (int tap = 0; tap < table.taps; ++tap) {
    entry += axis.count;
    *entry = taps.fixed_weight(first + tap);
  }
}

/// One thread's share of a job's weights, and of the list that says which job a tile belongs to.
FEEDLINE_HD void fill_tables(const TileJob& job, int job_index, int thread, int thread_count,
                             int32_t* tables, int* tile_owners) {
  const int width = job.image.x.count;
  for (int i = thread; i < width + job.image.y.count; i += thread_count) {
    const bool is_x = i < width;
    const ResampleAxis axis = is_x ? job.image.x : job.image.y;
    const AxisTable table = is_x ? job.x : job.y;
    fill_table_column(axis, table, is_x ? i : i - width, tables);
  }
  for (int i = thread; i < job.tile_count; i += thread_count) {
    tile_owners[job.first_tile + i] = job_index;
  }
}

}  // namespace feedline::resample
