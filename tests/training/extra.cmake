# The trainer's tests pass its state through an archive, as a checkpoint does.
find_package(Boost CONFIG REQUIRED COMPONENTS serialization)
target_link_libraries(test_training PRIVATE rulegen_reader Boost::serialization)
