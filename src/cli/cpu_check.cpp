// Turns the SIGILL of a CPU below RULEGEN_ARCH into a message.

#ifdef __x86_64__

#include <cstdio>
#include <cstdlib>

namespace {

// Built for the oldest CPU, and run before any other initialiser, since those may use the newer instructions already.
__attribute__((constructor(101), target("arch=x86-64"))) void refuse_older_cpu() {
  __builtin_cpu_init();
  const char* lacking = nullptr;
#ifdef __AVX512F__
  if (!__builtin_cpu_supports("avx512f")) lacking = "AVX-512";
#endif
#ifdef __FMA__
  if (!__builtin_cpu_supports("fma")) lacking = "FMA";
#endif
#ifdef __BMI2__
  if (!__builtin_cpu_supports("bmi2")) lacking = "BMI2";
#endif
#ifdef __AVX2__
  if (!__builtin_cpu_supports("avx2")) lacking = "AVX2";
#endif
#ifdef __AVX__
  if (!__builtin_cpu_supports("avx")) lacking = "AVX";
#endif
#ifdef __SSE4_2__
  if (!__builtin_cpu_supports("sse4.2")) lacking = "SSE4.2";
#endif
  if (lacking == nullptr) return;
  std::fputs("rulegen: this CPU lacks ", stderr);
  std::fputs(lacking, stderr);
  std::fputs(", which this build needs. Build for it with: cmake -B build -DRULEGEN_ARCH=x86-64\n", stderr);
  std::_Exit(1);
}

}  // namespace

#endif
