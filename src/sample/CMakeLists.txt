rulegen_module(sample USES data)
