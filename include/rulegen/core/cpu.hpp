#pragma once

namespace rulegen {

/// Lets a function run on any CPU, whatever RULEGEN_ARCH is.
#ifdef __x86_64__
#define RULEGEN_ON_ANY_CPU __attribute__((target("arch=x86-64")))
#else
#define RULEGEN_ON_ANY_CPU
#endif

/// The first set of instructions that this build uses and this CPU lacks, or null. Call it before any other code.
RULEGEN_ON_ANY_CPU inline const char* lacking_instructions() {
#ifdef __x86_64__
  __builtin_cpu_init();
#endif
#ifdef __SSE4_2__
  if (!__builtin_cpu_supports("sse4.2")) return "SSE4.2";
#endif
#ifdef __AVX__
  if (!__builtin_cpu_supports("avx")) return "AVX";
#endif
#ifdef __AVX2__
  if (!__builtin_cpu_supports("avx2")) return "AVX2";
#endif
#ifdef __BMI2__
  if (!__builtin_cpu_supports("bmi2")) return "BMI2";
#endif
#ifdef __FMA__
  if (!__builtin_cpu_supports("fma")) return "FMA";
#endif
#ifdef __AVX512F__
  if (!__builtin_cpu_supports("avx512f")) return "AVX-512";
#endif
  return nullptr;
}

}  // namespace rulegen
