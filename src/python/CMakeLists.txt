find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

# The package, ready to import. Its Python files are links to their sources.
set(package ${PROJECT_BINARY_DIR}/python/rulegen)
file(MAKE_DIRECTORY ${package})
file(GLOB files CONFIGURE_DEPENDS rulegen/*.py rulegen/*.pyi rulegen/py.typed)
foreach(path IN LISTS files)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${path} ${package}/${name} SYMBOLIC)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS binding/*.cpp)
Python3_add_library(_core MODULE WITH_SOABI ${sources})
target_link_libraries(_core PRIVATE rulegen_pipeline rulegen_apply pybind11::headers)
# Other extensions in the process bring their own ONNX, whose symbols must not meet ours.
target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
# Nothing in it runs for long, and pybind11 is slow to optimise.
set_source_files_properties(binding/module.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -O1)

# Loaded first, since merely loading _core may use instructions that the CPU lacks.
add_library(_cpu MODULE cpu.cpp)
target_include_directories(_cpu PRIVATE ${PROJECT_SOURCE_DIR}/include)
add_dependencies(_core _cpu)

set_target_properties(_core _cpu PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${package} INSTALL_RPATH_USE_LINK_PATH ON)
set_target_properties(_core PROPERTIES CXX_VISIBILITY_PRESET hidden)
if(SKBUILD)
  install(TARGETS _core _cpu DESTINATION rulegen)
endif()
