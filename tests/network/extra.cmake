# The importer's tests write their graphs in ONNX's text syntax.
include(${PROJECT_SOURCE_DIR}/src/cmake/Onnx.cmake)
target_link_libraries(test_network PRIVATE rulegen_reader $<IF:$<TARGET_EXISTS:ONNX::onnx>,ONNX::onnx,onnx>)
target_compile_options(test_network PRIVATE ${onnx_options})
