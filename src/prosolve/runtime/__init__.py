"""What shipped models need at run time, without PyTorch."""
