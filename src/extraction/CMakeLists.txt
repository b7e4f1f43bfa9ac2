rulegen_module(extraction USES model training sample search islands assembly report)
