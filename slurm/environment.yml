# Everything that building and running rulegen needs, without root. See docs/cluster.md.
name: rulegen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - c-compiler
  - cxx-compiler
  - cmake
  - ninja
  - pkg-config
  - openmpi
  - libboost-devel
  - libboost-mpi
  - eigen
  - yaml-cpp
  - libhwy
  - tbb-devel
  - cli11
  - nlohmann_json
  - fmt
  - libonnx
  - libprotobuf
  - fast_float
  - libutf8proc
  - libiconv
  - zlib
  # For the tests.
  - catch2
  - python
