// For programs written for DALI, which register its operators before they use `dali/c_api.h`.
#ifndef FEEDLINE_DALI_OPERATORS_H_
#define FEEDLINE_DALI_OPERATORS_H_

/// Has nothing to do: the operators are registered when the library is loaded.
static inline void daliInitOperators(void) {}

#ifdef __cplusplus
namespace dali {
inline void InitOperatorsLib() {}
}  // namespace dali
#endif

#endif  // FEEDLINE_DALI_OPERATORS_H_
