rulegen_module(model USES data)
