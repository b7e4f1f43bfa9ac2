rulegen_module(pipeline USES config reader training sample search islands cluster assembly report)
