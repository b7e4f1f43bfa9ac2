# Everything that building and using the Python package needs. See docs/python.md.
name: rulegen-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - libboost-devel
  - eigen
  - yaml-cpp
  - libhwy
  - tbb-devel
  - nlohmann_json
  - fmt
  - libonnx
  - libprotobuf
  - fast_float
  - libutf8proc
  - libiconv
  - zlib
  - python>=3.11
  - pip
  - scikit-build-core
  - pybind11
  - pandas
  - scikit-learn
