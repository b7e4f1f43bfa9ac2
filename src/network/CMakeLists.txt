find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
# ONNX's package file uses Protobuf's targets without looking for them.
find_package(Protobuf REQUIRED)
find_package(ONNX REQUIRED)
if(TARGET ONNX::onnx_proto)
  set(onnx_proto ONNX::onnx_proto)
else()
  set(onnx_proto onnx_proto)
endif()
rulegen_module(network USES data PRIVATE Eigen3::Eigen nlohmann_json::nlohmann_json ${onnx_proto})
# Honours `#pragma omp simd` without letting Eigen start threads of its own.
target_compile_options(rulegen_network PRIVATE -fopenmp-simd)
