"""The experiments of the DTMAL paper: hybrid incremental learning, and a simulated interaction study."""
