find_package(yaml-cpp REQUIRED)
# The target has a namespace from yaml-cpp 0.8 on.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml yaml-cpp::yaml-cpp)
else()
  set(yaml yaml-cpp)
endif()
rulegen_module(pipeline USES network sample search islands cluster assembly report PUBLIC ${yaml})
target_compile_definitions(rulegen_pipeline PRIVATE RULEGEN_VERSION="${PROJECT_VERSION}")
