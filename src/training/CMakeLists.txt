find_package(Eigen3 REQUIRED NO_MODULE)
include(${PROJECT_SOURCE_DIR}/src/cmake/Onnx.cmake)
rulegen_module(training USES network PRIVATE Eigen3::Eigen ${onnx_proto} protobuf::libprotobuf)
target_compile_options(rulegen_training PRIVATE ${onnx_options})
