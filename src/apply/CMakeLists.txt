rulegen_module(apply USES reader network report)
