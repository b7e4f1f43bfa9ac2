rulegen_module(pipeline USES config reader training sample search islands assembly report)
