# The importer's tests write their graphs in ONNX's text syntax.
find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
target_link_libraries(test_network PRIVATE $<IF:$<TARGET_EXISTS:ONNX::onnx>,ONNX::onnx,onnx>)
