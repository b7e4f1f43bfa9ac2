rulegen_module(assembly USES rules logic)
