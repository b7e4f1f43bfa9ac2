find_package(yaml-cpp REQUIRED)
# The target has a namespace from yaml-cpp 0.8 on.
if(TARGET yaml-cpp::yaml-cpp)
  set(yaml yaml-cpp::yaml-cpp)
else()
  set(yaml yaml-cpp)
endif()
rulegen_module(config USES core PUBLIC ${yaml})
