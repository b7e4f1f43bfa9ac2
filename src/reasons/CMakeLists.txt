rulegen_module(reasons USES assembly)
# As in the rules module, so that both give a score the same last bit.
target_compile_options(rulegen_reasons PRIVATE -ffp-contract=off)
