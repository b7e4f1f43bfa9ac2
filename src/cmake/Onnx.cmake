# Debian's ONNX uses Protobuf's targets without looking for them. A newer one needs Protobuf's own package file.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf REQUIRED)
elseif(RULEGEN_ARCH)
  # Its Abseil includes <bmi2intrin.h>, which GCC allows only after this header.
  set(onnx_options -include immintrin.h)
endif()
find_package(ONNX REQUIRED)
if(TARGET ONNX::onnx_proto)
  set(onnx_proto ONNX::onnx_proto)
else()
  set(onnx_proto onnx_proto)
endif()
