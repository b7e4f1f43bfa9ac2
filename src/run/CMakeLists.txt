rulegen_module(run USES pipeline cluster)
