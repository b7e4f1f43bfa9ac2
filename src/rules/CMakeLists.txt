rulegen_module(rules USES data)
