# Debian's ONNX uses Protobuf's targets without looking for them. A newer one needs Protobuf's own package file.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf REQUIRED)
endif()
find_package(ONNX REQUIRED)
