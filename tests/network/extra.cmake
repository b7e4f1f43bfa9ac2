# The importer's tests write their graphs in ONNX's text syntax.
find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
target_link_libraries(test_network PRIVATE $<IF:$<TARGET_EXISTS:ONNX::onnx>,ONNX::onnx,onnx>)

# The trainer's tests pass its state through an archive, as a checkpoint does.
find_package(Boost CONFIG REQUIRED COMPONENTS serialization)
target_link_libraries(test_network PRIVATE Boost::serialization)
