# MODULE_WHAT.cpp becomes the program bench_MODULE_WHAT, linked with that module and the reader.
find_package(Pagmo REQUIRED)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  string(REGEX MATCH "^[a-z]+" module ${name})
  add_executable(bench_${name} ${source})
  target_link_libraries(bench_${name} PRIVATE rulegen_${module} rulegen_reader Pagmo::pagmo)
endforeach()
