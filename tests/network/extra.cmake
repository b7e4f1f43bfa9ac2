# The importer's tests write their graphs in ONNX's text syntax.
include(${PROJECT_SOURCE_DIR}/src/cmake/Onnx.cmake)
target_link_libraries(test_network PRIVATE $<IF:$<TARGET_EXISTS:ONNX::onnx>,ONNX::onnx,onnx>)
target_compile_options(test_network PRIVATE ${onnx_options})

# The trainer's tests pass its state through an archive, as a checkpoint does.
find_package(Boost CONFIG REQUIRED COMPONENTS serialization)
target_link_libraries(test_network PRIVATE Boost::serialization)
