# cmake --install, find_package(rulegen) and the .deb.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Libraries from conda or a cluster's modules are then found without LD_LIBRARY_PATH.
set_target_properties(rulegen PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS rulegen)
install(DIRECTORY configs slurm DESTINATION ${CMAKE_INSTALL_DATADIR}/rulegen USE_SOURCE_PERMISSIONS)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/rulegen)
foreach(module IN LISTS RULEGEN_MODULES)
  if(NOT module IN_LIST RULEGEN_PROGRAM_MODULES)
    set_target_properties(rulegen_${module} PROPERTIES EXPORT_NAME ${module})
    install(TARGETS rulegen_${module} EXPORT rulegen ARCHIVE DESTINATION ${CMAKE_INSTALL_LIBDIR}/rulegen)
  endif()
endforeach()
list(JOIN RULEGEN_PROGRAM_MODULES | program_only)
install(DIRECTORY include/rulegen DESTINATION include REGEX "/include/rulegen/(${program_only})$" EXCLUDE)
install(EXPORT rulegen NAMESPACE rulegen:: FILE rulegenTargets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(rulegenConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES src/cmake/rulegenConfig.cmake ${PROJECT_BINARY_DIR}/rulegenConfigVersion.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The rulegen developers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Trains or imports a network, and finds short rule bases that give its answers,\nwith a genetic search on islands over MPI.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS openmpi-bin)
# Only a program that links the library needs these.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS
  libboost-serialization-dev libeigen3-dev libfmt-dev libhwy-dev libonnx-dev
  libprotobuf-dev libtbb-dev libutf8proc-dev libyaml-cpp-dev nlohmann-json3-dev zlib1g-dev)
include(CPack)
