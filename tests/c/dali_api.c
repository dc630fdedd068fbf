// A program written for DALI's C API, on pipelines that DALI serialized. It passes with DALI too.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dali/c_api.h"
#include "dali/operators.h"

#define CHECK(...) check((__VA_ARGS__), #__VA_ARGS__, __LINE__)

enum { kCpuOnly = -99999 };

static char serialized[1 << 16];
static int length;

static void check(int holds, const char* text, int line) {
  if (holds) return;
  fprintf(stderr, "line %d failed: %s\n", line, text);
  abort();
}

static void load(const char* folder, const char* name) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s.dali", folder, name);
  FILE* file = fopen(path, "rb");
  CHECK(file != NULL);
  length = (int)fread(serialized, 1, sizeof serialized, file);
  fclose(file);
}

static int is_shape(int64_t* shape, const int64_t* expected, int count) {
  const int same = memcmp(shape, expected, count * sizeof *shape) == 0;
  daliFree(shape);
  return same;
}

static int holds(daliPipelineHandle* pipe, const int16_t* expected, size_t count) {
  int16_t got[16] = {0};
  CHECK(daliNumElements(pipe, 0) == count && daliTensorSize(pipe, 0) == count * sizeof *got);
  daliOutputCopy(pipe, got, 0, CPU, NULL, DALI_ext_force_sync);
  return memcmp(got, expected, count * sizeof *got) == 0;
}

static void describes_the_pipeline(daliPipelineHandle* pipe) {
  CHECK(daliGetMaxBatchSize(pipe) == 2 && daliInputFeedCount(pipe, "pixels") == 2);
  CHECK(daliGetNumExternalInput(pipe) == 2);
  CHECK(strcmp(daliGetExternalInputName(pipe, 0), "mirror") == 0);
  CHECK(strcmp(daliGetExternalInputName(pipe, 1), "pixels") == 0);
  CHECK(strcmp(daliGetExternalInputLayout(pipe, "pixels"), "HWC") == 0);
  CHECK(daliGetExternalInputType(pipe, "pixels") == DALI_UINT8);
  CHECK(daliGetExternalInputNdim(pipe, "pixels") == 3);
  CHECK(daliGetExternalInputType(pipe, "mirror") == DALI_NO_TYPE);
  CHECK(daliGetExternalInputNdim(pipe, "mirror") == -1);
  CHECK(daliGetNumOutput(pipe) == 1 && daliGetOutputDevice(pipe, 0) == CPU);
  CHECK(strcmp(daliGetOutputName(pipe, 0), "wide") == 0);
  CHECK(daliGetDeclaredOutputDtype(pipe, 0) == DALI_INT16);
  CHECK(daliGetDeclaredOutputNdim(pipe, 0) == 3);
}

static void feeds_and_runs(daliPipelineHandle* pipe) {
  const int32_t mirror[] = {1, 0};
  const int64_t none = 0, ragged[] = {1, 3, 1, 1, 2, 1}, even[] = {1, 2, 1, 1, 2, 1};
  daliSetExternalInputBatchSize(pipe, "pixels", 1);
  daliSetExternalInputBatchSize(pipe, "mirror", 1);
  daliSetExternalInput(pipe, "pixels", CPU, "\1\2\3", DALI_UINT8, ragged, 3, "HWC", 0);
  daliSetExternalInput(pipe, "mirror", CPU, mirror, DALI_INT32, &none, 0, NULL, 0);
  // The size is the pipeline's again.
  const void* const samples[] = {"\4\5\6", "\7\10"};
  daliSetExternalInputTensors(pipe, "pixels", CPU, samples, DALI_UINT8, ragged, 3, "HWC", 0);
  daliSetExternalInput(pipe, "mirror", CPU, mirror, DALI_INT32, &none, 0, NULL, 0);
  daliPrefetch(pipe);

  daliOutput(pipe);
  CHECK(daliNumTensors(pipe, 0) == 1 && daliTypeAt(pipe, 0) == DALI_INT16);
  CHECK(holds(pipe, (int16_t[]){3, 2, 1}, 3));
  daliOutputRelease(pipe);

  daliShareOutput(pipe);
  CHECK(!daliOutputHasUniformShape(pipe, 0) && daliMaxDimTensors(pipe, 0) == 3);
  CHECK(is_shape(daliShapeAtSample(pipe, 0, 1), (int64_t[]){1, 2, 1, 0}, 4));
  CHECK(holds(pipe, (int16_t[]){6, 5, 4, 7, 8}, 5));
  int16_t second[2] = {0};
  daliOutputCopySamples(pipe, (void*[]){NULL, second}, 0, CPU, NULL, DALI_ext_force_sync);
  CHECK(second[0] == 7 && second[1] == 8);
  daliOutputRelease(pipe);

  daliSetExternalInputAsync(pipe, "pixels", CPU, "\1\2\3\4", DALI_UINT8, even, 3, "HWC", NULL,
                            DALI_ext_force_no_copy);
  daliSetExternalInputTensorsAsync(pipe, "mirror", CPU, (const void*[]){mirror + 1, mirror},
                                   DALI_INT32, &none, 0, NULL, NULL, DALI_ext_force_copy);
  daliRun(pipe);
  daliOutput(pipe);
  CHECK(daliOutputHasUniformShape(pipe, 0) == 1);
  CHECK(is_shape(daliShapeAt(pipe, 0), (int64_t[]){2, 1, 2, 1, 0}, 5));
  CHECK(holds(pipe, (int16_t[]){1, 2, 4, 3}, 4));
}

static void describes_a_reader(daliPipelineHandle* pipe) {
  daliReaderMetadata meta;
  daliGetReaderMetadata(pipe, "Reader", &meta);
  CHECK(meta.epoch_size == 3 && meta.epoch_size_padded == 4);
  CHECK(meta.number_of_shards == 2 && meta.shard_id == 1);
  CHECK(meta.pad_last_batch && !meta.stick_to_shard);
}

int main(int argc, char** argv) {
  const char* folder = argc > 1 ? argv[1] : "tests/python/data/dali";
  daliInitialize();
  daliInitOperators();
  daliPipelineHandle pipe;

  load(folder, "serving");
  CHECK(daliIsDeserializable(serialized, length) == 0);
  CHECK(daliIsDeserializable(serialized, length / 2) == 1);
  daliCreatePipeline(&pipe, serialized, length, 2, 1, kCpuOnly, 0, 2, 0, 0, 0);
  describes_the_pipeline(&pipe);
  feeds_and_runs(&pipe);
  daliDeletePipeline(&pipe);
  daliCreatePipeline3(&pipe, serialized, length, 2, 1, kCpuOnly, DALI_EXEC_DYNAMIC, 2, 0, 0, 0);
  feeds_and_runs(&pipe);
  daliDeletePipeline(&pipe);

  load(folder, "sharded");
  daliDeserializeDefault(&pipe, serialized, length);
  CHECK(daliGetMaxBatchSize(&pipe) == 3);
  describes_a_reader(&pipe);
  daliDeletePipeline(&pipe);
  return 0;
}
