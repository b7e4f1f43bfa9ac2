rulegen_module(data USES core)
