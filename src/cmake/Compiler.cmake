set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# Eigen has no run-time dispatch, and a binary built on a login node must run on the compute nodes.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(RULEGEN_ARCH x86-64-v3 CACHE STRING "The oldest CPU to run on, as for -march")
  add_compile_options(-march=${RULEGEN_ARCH})
endif()

# Eigen would order its sums by the cache sizes of the CPU at hand, and so give other bytes on another node.
add_compile_definitions(EIGEN_NO_CPUID)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -fno-math-errno -fopenmp-simd)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict) # It fires falsely on `"text" + std::string` (GCC bug 105329).
endif()
if(RULEGEN_CHECKED OR RULEGEN_SANITIZE)
  add_compile_options(-UNDEBUG -D_GLIBCXX_ASSERTIONS)
endif()
if(RULEGEN_WERROR)
  add_compile_options(-Werror)
endif()
if(RULEGEN_SANITIZE OR RULEGEN_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=undefined -g1)
  add_link_options(-fsanitize=address,undefined)
endif()
if(RULEGEN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# A conda environment's iconv.h hides the C library's, even from a compiler that is not the environment's own.
find_library(RULEGEN_LIBICONV iconv)
if(RULEGEN_LIBICONV)
  set(Iconv_IS_BUILT_IN FALSE)
endif()
