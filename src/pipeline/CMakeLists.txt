rulegen_module(pipeline USES config reader extraction)
